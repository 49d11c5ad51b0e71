import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct Spacer: InPlaceBehavior {
  private static let minLength: Parameter<Double> = Parameter(
    "minLength", .number, default: "8", stage: .layout, "The least it takes.")

  var declaration: Declaration {
    Declaration(
      .view, "spacer", "Takes the room that the rest of its stack leaves.",
      example: "hstack: [{text: Left}, spacer, {text: Right}]",
      parameters: [Self.minLength])
  }

  func content(_ arguments: Arguments, in context: BuildContext) -> (any Sendable)? { context.inherited.stackAxis }
  func priority(of box: LayoutBox) -> Double { -.infinity }
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing { expands(box, along: edge.axis) ? .none : .ordinary }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    func length(_ axis: Axis) -> Double {
      expands(box, along: axis) ? max(proposal[axis] ?? -.infinity, box[Self.minLength]) : 0
    }
    return Size(width: length(.horizontal), height: length(.vertical))
  }

  /// Outside a stack it expands both ways.
  private func expands(_ box: LayoutBox, along axis: Axis) -> Bool { (box.node.content as? Axis ?? axis) == axis }
}
