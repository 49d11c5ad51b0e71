import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// The counterpart of an `MTKView`. It takes all that it is offered, and offers the same to its textures.
struct PipelineView: ViewBehavior, PipelineElement {
  let textureHolder: Registry.Entry = Registry.Entry(TextureHolder())

  var declaration: Declaration {
    Declaration(
      .view, "pipeline", "Draws with Metal `vertex` and `fragment` functions, or with a `kernel`.",
      example: "pipeline: {shader: Example.metal, vertices: 3, args: {colors: [orange, teal, indigo]}}",
      parameters: PipelineUse.parameters)
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size { proposal.filled() }
  func priority(of box: LayoutBox) -> Double { 0 }
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing { .ordinary }
  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? { nil }
  func ignoresChildSizes(_ arguments: Arguments) -> Bool { true }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    box.children.map { _ in Placement(origin: .zero, proposal: Proposal(size)) }
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    let call = PipelineCall(
      targets: try PipelineUse.targets(view.arguments, assets: view.painter.sceneContext.assets), bounds: view.rect,
      viewSizes: view.placed.children.map(\.rects.drawn.size))
    return .pipeline(call, children)
  }
}

/// The views of one texture, as a centred `zstack`. It draws them from the origin, at the size that layout gives it.
private struct TextureHolder: ViewBehavior {
  private var layout: OverlapLayout { OverlapLayout(alignment: .center) }

  var declaration: Declaration {
    Declaration(.view, "texture", "", example: "", parameters: [Stack.children])
  }

  func role(_ arguments: Arguments) -> Role { .texture }
  func size(of box: LayoutBox, in proposal: Proposal) -> Size { layout.size(of: box.children, in: proposal) }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    layout.placements(of: box.children, in: size)
  }

  func passDown(_ arguments: Arguments, in scope: Scope, _ evaluation: Evaluation, into inherited: inout Inherited) {
    inherited[Image.mayBeEnlarged] = true
  }

  func draw(_ view: ShownView, children: [RenderNode]) -> RenderNode {
    guard !view.rect.isEmpty else { return .empty }
    let size = view.placed.rects.drawn.size
    let fit = Affine.scale(x: size.width / view.rect.width, y: size.height / view.rect.height)
    return RenderNode(grouping: children).transformed(by: Affine.translation(-view.rect.origin).then(fit))
  }
}
