import FlipbookAssets
import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

extension VectorImage {
  /// A bitmap with at least as many pixels as the view covers on the canvas.
  func node(for view: ShownView) throws -> RenderNode {
    let rect = view.rect
    let canvas = view.canvas
    let toCanvas = view.painter.toCanvas
    guard !rect.isEmpty else { return .empty }
    let whole = Rect(origin: .zero, size: view.coveredPixels.quantised(atMost: largestSide))
    let toView = Affine.scale(x: rect.width / whole.width, y: rect.height / whole.height)
      .then(.translation(rect.origin))
    let limit = max(2 * Double(canvas.pixelWidth) * Double(canvas.pixelHeight), 0x1p22)
    func fits(_ area: Rect, times factor: Double) -> Bool {
      area.width * area.height <= limit * factor && max(area.width, area.height) < 32_768
    }
    func sharp(_ window: Rect) throws -> RenderNode { .image(try bitmap(of: window, stretchedTo: whole.size), window) }
    if fits(whole, times: 1) { return try sharp(whole).transformed(by: toView) }

    // Zoomed far in, only the part on the canvas is sharp. An effect may still fetch the rest into view.
    let sketch = Rect(x: 0, y: 0, width: min(whole.width, 1024), height: min(whole.height, 1024))
    let rest = RenderNode.image(try bitmap(of: sketch, stretchedTo: sketch.size), whole)
    let seen = toView.then(toCanvas).inverse?.bounds(of: Rect(origin: .zero, size: canvas.size))
    guard let window = seen.map(Self.snapped)?.intersection(whole), !window.isEmpty, fits(window, times: 4) else {
      return rest.transformed(by: toView)
    }
    let around = Path(Path(whole).segments + Path(window).segments, fillRule: .evenOdd)
    return .transform(toView, .group([.clip(around, rest), try sharp(window)]))
  }

  /// Outward to a coarse grid, so that a pan needs few bitmaps.
  private static func snapped(_ area: Rect) -> Rect {
    let grown = area.inset(by: -32)
    let step = 256.0
    return Rect(
      minX: (grown.minX / step).rounded(.down) * step, minY: (grown.minY / step).rounded(.down) * step,
      maxX: (grown.maxX / step).rounded(.up) * step, maxY: (grown.maxY / step).rounded(.up) * step)
  }
}

extension Size {
  /// A size in whole pixels, as at rest, is met exactly. Others go up to the next of four steps an octave, so that a
  /// zoom needs few bitmaps.
  func quantised(atMost largestSide: Double) -> Size {
    let sides = [width, height].map { $0 > 1 ? min($0, largestSide) : 1 }
    let isWhole = sides.allSatisfy { abs($0 - $0.rounded()) < 1e-6 }
    let pixels = sides.map { isWhole ? $0.rounded() : exp2((4 * log2($0)).rounded(.up) / 4).rounded(.up) }
    return Size(width: pixels[0], height: pixels[1])
  }
}
