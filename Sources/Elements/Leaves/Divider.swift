import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Divider: InPlaceBehavior {
  private struct Rule {
    let axis: Axis
    let thickness: Double
  }

  private static let minLength: Parameter<Double> = Parameter(
    "minLength", .number, default: "0", stage: .layout, "Its least length.")

  var declaration: Declaration {
    Declaration(
      .view, "divider", "A line one pixel thick, across its stack.",
      example: "vstack: [{text: Above}, divider, {text: Below}]",
      parameters: [Self.minLength])
  }

  func content(_ arguments: Arguments, in context: BuildContext) -> (any Sendable)? {
    Rule(axis: context.inherited.stackAxis?.cross ?? .horizontal, thickness: 1 / context.sceneContext.canvas.scale)
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    guard let rule = box.node.content as? Rule else { return .zero }
    return Size(rule.axis, main: max(proposal.filled()[rule.axis], box[Self.minLength]), cross: rule.thickness)
  }

  func draw(_ view: ShownView, children: [RenderNode]) -> RenderNode {
    .fill(
      Path(view.rect),
      .color(view.canvas.colorScheme == .light ? Color(hex: 0x3C3C43, alpha: 0.29) : Color(hex: 0x545458, alpha: 0.6)))
  }
}
