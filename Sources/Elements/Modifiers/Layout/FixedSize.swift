import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct FixedSize: LayoutModifier {
  private static let horizontal: Parameter<Bool?> = Parameter(
    "horizontal", .optional(.bool), stage: .layout, "Fixes the width.")
  private static let vertical: Parameter<Bool?> = Parameter(
    "vertical", .optional(.bool), stage: .layout, "Fixes the height.")

  var declaration: Declaration {
    Declaration(
      .modifier, "fixedSize", "Gives the view its ideal size, whatever is offered. Without parameters, on both axes.",
      example: "fixedSize: {vertical: true}", parameters: [Self.horizontal, Self.vertical])
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size { box.child.size(in: offer(box, in: proposal)) }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    [Placement(origin: .zero, proposal: offer(box, in: proposal))]
  }

  private func offer(_ box: LayoutBox, in proposal: Proposal) -> Proposal {
    let across = box[Self.horizontal]
    let down = box[Self.vertical]
    let isBare = across == nil && down == nil
    return Proposal(width: across ?? isBare ? nil : proposal.width, height: down ?? isBare ? nil : proposal.height)
  }
}
