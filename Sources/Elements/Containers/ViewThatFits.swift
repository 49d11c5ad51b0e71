import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct ViewThatFits: InPlaceBehavior {
  private static let axis: Parameter<Axis?> = Parameter(
    "axis", .optional(.choice), stage: .layout, "The one way in which it must fit; both unless given.")

  var declaration: Declaration {
    Declaration(
      .view, "viewThatFits", "The first child whose ideal size fits the room offered, or else the last.",
      example:
        "viewThatFits: [{text: A title that is far too long to fit on this small canvas}, {text: A short title}]",
      parameters: [Stack.children, Self.axis])
  }

  func priority(of box: LayoutBox) -> Double { 0 }
  func size(of box: LayoutBox, in proposal: Proposal) -> Size { chosen(box, in: proposal)?.size(in: proposal) ?? .zero }
  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? {
    chosen(box, in: proposal)?.baselines(in: proposal)
  }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    let shown = chosen(box, in: proposal)
    return box.children.map { child in
      var placement = Placement(origin: .zero, proposal: proposal)
      placement.isHidden = child !== shown
      return placement
    }
  }

  private func chosen(_ box: LayoutBox, in proposal: Proposal) -> LayoutBox? {
    let axes = box[Self.axis].map { [$0] } ?? Axis.allCases
    var ideal = proposal
    for axis in axes { ideal[axis] = nil }
    return box.children.first { child in
      axes.allSatisfy { child.size(in: ideal)[$0] <= (proposal[$0] ?? .infinity) + 1e-6 }
    } ?? box.children.last
  }
}
