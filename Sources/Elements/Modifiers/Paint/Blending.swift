import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct BlendModeModifier: ViewBehavior {
  private static let mode: Parameter<BlendMode> = Parameter(
    "mode", .choice, "How its colours combine with those behind.")

  var declaration: Declaration {
    Declaration(
      .modifier, "blendMode", "Blends the view with what is behind it, up to the nearest compositing group.",
      example: "blendMode: difference", parameters: [Self.mode])
  }

  func draw(_ view: ShownView, children: [RenderNode]) -> RenderNode {
    view[Self.mode] == .normal ? children[0] : .blend(view[Self.mode], children[0])
  }
}

struct CompositingGroup: InPlaceBehavior {
  static let compositing: CompositingGroup = CompositingGroup(
    declaration: Declaration(
      .modifier, "compositingGroup", "Blend modes inside see only what is inside.", example: "compositingGroup"))
  static let drawing: CompositingGroup = CompositingGroup(
    declaration: Declaration(.modifier, "drawingGroup", "The same as `compositingGroup`.", example: "drawingGroup"))

  let declaration: Declaration

  func draw(_ view: ShownView, children: [RenderNode]) -> RenderNode { .isolated(children[0]) }

}
