import FlipbookCore
import FlipbookLayout
import FlipbookScene

extension Presenter {
  /// The composer keeps only a window of such a layer, and has no way to say so.
  func warnIfCut(_ rect: Rect, by template: ElementTemplate, _ context: Context) {
    let canvas = sceneContext.canvas
    let shown = context.transform.bounds(of: rect)
    let width = shown.width * canvas.scale
    let height = shown.height * canvas.scale
    let most = max(Limit.shaderLayerPixels.most, 4 * canvas.pixelWidth * canvas.pixelHeight)
    let isTooLong = max(width, height) > Double(Limit.canvasSide.most)
    guard isTooLong || width * height > Double(most) else { return }
    sceneContext.warn(
      Diagnostic(
        .warning, rule: "cut-layer",
        "the picture that `\(template.written.name)` reads passes the limit of "
          + "\(isTooLong ? Limit.canvasSide : .shaderLayerPixels), so its parts far from the canvas read as clear",
        hint: "apply the effect outside the zoom or the scroll view, or to a smaller view",
        at: template.written.span.authored))
  }
}
