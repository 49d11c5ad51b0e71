import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct Position: LayoutModifier {
  var declaration: Declaration {
    Declaration(
      .modifier, "position", "Takes all the room offered, and centres the view on a point of it.",
      example: "position: {x: 90, y: 60}",
      parameters: Coordinates.parameters)
  }

  var movesContent: Bool { true }
  var hasOwnCoordinates: Bool { true }

  func ignoresChildSizes(_ arguments: Arguments) -> Bool { true }
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing { .ordinary }
  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? { nil }
  func shift(_ arguments: Arguments) -> Point { Coordinates.point(arguments) }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    proposal.width == nil || proposal.height == nil
      ? proposal.filled(ideal: box.child.size(in: proposal)) : proposal.filled()
  }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    [
      Placement(
        origin: .zero, proposal: Proposal(size),
        shift: Rect(center: .zero, size: box.child.size(in: Proposal(size))).origin)
    ]
  }
}
