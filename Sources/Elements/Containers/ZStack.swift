import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct ZStack: InPlaceBehavior {
  static let alignment: Parameter<Alignment> = Parameter(
    "alignment", .alignment, default: "center", stage: .layout, "How the views line up.")

  var declaration: Declaration {
    Declaration(
      .view, "zstack", "Views on top of one another, the last in front.",
      example: "zstack: {alignment: bottom, children: [{circle: orange}, {text: In front}]}",
      parameters: [Stack.children, Self.alignment])
  }

  var overlapsChildren: Bool { true }

  func priority(of box: LayoutBox) -> Double { box.children.count == 1 ? box.child.priority : 0 }
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing {
    .union(box.children.map { $0.spacing(at: edge) }, touchesIfAnyDoes: false)
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    OverlapLayout(alignment: box[Self.alignment]).size(of: box.children, in: proposal)
  }

  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? {
    box.baselinesOfChildren(in: proposal, measuredWith: proposal, at: box[Self.alignment])
  }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    OverlapLayout(alignment: box[Self.alignment]).placements(of: box.children, in: size)
  }
}
