import FlipbookCore
import FlipbookPlatform
import FlipbookRaster
import FlipbookRenderTree

extension DisplayListBuilder {
  private static let memory: Int = Machine.memoryLimit

  /// Plans what needs an affine view, though `view` may have none: `body` draws upright into a layer that is then
  /// projected. `resolution` gives the layer's pixels to a unit, from the most that the view has.
  mutating func addFlattened(
    _ bounds: Rect, in view: Viewport, resolution: (Double) -> Double = { 1.6 * $0 },
    body: (inout DisplayListBuilder, Viewport) throws(Diagnostic) -> Void
  ) throws(Diagnostic) {
    let (area, stretch) = view.footing(of: bounds)
    let scale = min(resolution(stretch), 4096 / max(area.width, area.height))
    // The layer's clear margin is projected too, or the content's soft edge would be softened twice.
    let padded = area.grown(by: Point(x: 2, y: 2) * (1 / scale))
    let toLayer = Affine.translation(-padded.origin).then(.scale(x: scale, y: scale))
    guard !area.isEmpty, scale > 0, let toLocal = toLayer.inverse,
      case let toPixels = Homography(toLocal).then(view.toPixels), let fromPixels = toPixels.inverse,
      let shape = shape(of: Path(padded), in: view)
    else { return }
    let extent = PixelRect(touching: Rect(x: 0, y: 0, width: area.width * scale + 4, height: area.height * scale + 4))
    try reserve(extent, bytes: extent.width * extent.height * 4)
    let start = draws.count
    spaces.append(Space(start: start, extent: extent, toOuter: toPixels))
    try body(&self, Viewport(toLayer, visible: extent))
    spaces.removeLast()
    keepingBlend(of: takeDraws(from: start)) { planner, flat in
      planner.add(Draw(Fill(shape: shape, ink: .projection(Projection(content: flat, bounds: extent), fromPixels))))
    }
  }

  /// The view in which to draw a picture that may be read anywhere: it sees all of `bounds`, on the canvas or off it.
  /// Of a picture too large for that, it sees as much around what is visible as fits.
  mutating func layerView(of bounds: Rect, under map: Affine, in view: Viewport) throws(Diagnostic) -> Viewport {
    let whole = PixelRect(touching: map.bounds(of: bounds)).outset(by: 2)
    let canvas = spaces[0].extent
    let longestSide = Limit.canvasSide.most
    let budget = max(Limit.shaderLayerPixels.most, 4 * canvas.width * canvas.height)
    var margin = 0
    for step in (0...21).reversed() {
      let window = whole.intersection(view.visible.outset(by: margin + 1 << step))
      if max(window.width, window.height) <= longestSide, window.width * window.height <= budget { margin += 1 << step }
    }
    var inner = view
    inner.visible = whole.intersection(view.visible.outset(by: margin))
    try reserve(inner.visible, bytes: Surface.byteCount(inner.visible, planes: 4))
    return inner
  }

  /// Each layer widens what matters and holds memory, so enough of them could ask for any amount.
  @discardableResult mutating func reserve(_ area: PixelRect, bytes: Int = 0) throws(Diagnostic) -> PixelRect {
    layerBytes += 4096 + bytes
    guard max(area.width, area.height) <= 24576 else {
      throw Self.tooManyLayers("blurs, shadows and effects nest so deeply that a layer passes the limit on its size")
    }
    try checkLayerBytes()
    return area
  }

  func checkLayerBytes() throws(Diagnostic) {
    let limit = min(max(Limit.layerBytes.most, 8 * Surface.byteCount(spaces[0].extent, planes: 4)), Self.memory / 2)
    guard layerBytes > limit else { return }
    throw Self.tooManyLayers("the layers of blurs, shadows, materials and effects pass the limit of \(limit >> 20) MB")
  }

  private static func tooManyLayers(_ message: String) -> Diagnostic {
    Diagnostic(
      rule: "too-many-layers", message, hint: "apply the effect once to a group instead of to each view in it")
  }
}

extension Viewport {
  /// The part of `bounds` that can be seen, and the most pixels that a unit of it spans.
  func footing(of bounds: Rect) -> (area: Rect, stretch: Double) {
    var wider = self
    wider.visible = visible.outset(by: 2)
    let corners = wider.visiblePart(of: bounds)
    return (Rect(enclosing: corners), corners.reduce(0) { max($0, toPixels.derivative(at: $1).stretch) })
  }
}
