import FlipbookCore
import FlipbookLayout
import FlipbookScene

extension Resolver {
  /// Refuses a layer that is too large for a shader to read, of which the composer would keep only a window.
  func requireWholeLayer(_ rect: Rect, by template: ElementTemplate, _ context: Context) throws {
    let canvas = sceneContext.canvas
    let shown = context.surroundings.toCanvas.bounds(of: rect)
    let width = shown.width * canvas.scale
    let height = shown.height * canvas.scale
    let most = max(Limit.shaderLayerPixels.most, 4 * canvas.pixelWidth * canvas.pixelHeight)
    let isTooLong = max(width, height) > Double(Limit.canvasSide.most)
    guard isTooLong || width * height > Double(most) else { return }
    throw Diagnostic(
      rule: "cut-layer",
      "the picture that `\(template.written.name)` reads passes the limit of "
        + "\(isTooLong ? Limit.canvasSide : .shaderLayerPixels)",
      hint: "apply the effect outside the zoom or the scroll view, or to a smaller view",
      at: template.written.span.authored)
  }
}
