import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Mask: InPlaceBehavior {
  private static let content: Parameter<[ViewTemplate]> = Parameter("content", .views, "Only its alpha counts.")

  var declaration: Declaration {
    Declaration(
      .modifier, "mask", "Shows the view only where another view is.",
      example: "mask: {linearGradient: [black, clear]}",
      parameters: [Self.content, ZStack.alignment])
  }

  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? { box.child.baselines(in: proposal) }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    box.layeredPlacements(size: size, in: proposal, at: box[ZStack.alignment])
  }

  func draw(_ view: ShownView, children: [RenderNode]) -> RenderNode { .mask(children[1], content: children[0]) }
}
