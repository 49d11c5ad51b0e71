import FlipbookCPU
import FlipbookCore
import FlipbookRenderTree

/// Draws a part of the canvas at any scale.
final class RegionRenderer {
  struct Framing {
    let area: Rect
    /// Pixels per point.
    let scale: Double

    init(_ area: Rect, scale: Double) {
      self.area = area
      self.scale = scale
    }

    init(_ area: Rect, longSide pixels: Double) { self.init(area, scale: pixels / max(area.width, area.height)) }

    var toPixels: Affine { Affine.translation(-area.origin).then(.scale(x: scale, y: scale)) }
    var width: Int { max(1, Int(saturating: (area.width * scale).rounded())) }
    var height: Int { max(1, Int(saturating: (area.height * scale).rounded())) }

    /// The columns and rows that a rectangle on the canvas touches.
    func pixels(of rect: Rect, margin: Double = 0) -> (columns: Range<Int>, rows: Range<Int>) {
      let box = toPixels.bounds(of: rect)
      func range(_ low: Double, _ high: Double, of count: Int) -> Range<Int> {
        let start = Int(saturating: low - margin).clamped(to: 0...count)
        return start..<Int(saturating: (high + margin).rounded(.up)).clamped(to: start...count)
      }
      return (range(box.minX, box.maxX, of: width), range(box.minY, box.maxY, of: height))
    }
  }

  private let composer: Composer = Composer(cacheBudget: 16 << 20, timesViews: false)

  func shoot(_ tree: RenderNode, _ framing: Framing, on background: Color) throws -> Frame {
    var frame = Frame(width: framing.width, height: framing.height)
    let root = RenderNode.transform(framing.toPixels, tree)
    try composer.render(
      Picture(width: frame.width, height: frame.height, background: background, root: root), into: &frame)
    return frame
  }
}

extension Color {
  /// This colour over another, which is opaque.
  func over(_ base: Color) -> Color {
    Color(red: mix(base.red, red, alpha), green: mix(base.green, green, alpha), blue: mix(base.blue, blue, alpha))
  }
}
