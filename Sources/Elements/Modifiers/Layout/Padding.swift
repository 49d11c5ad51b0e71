import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct Padding: LayoutModifier {
  private static let all: Parameter<Double?> = inset("all", "On every edge; 16 when nothing is given.")
  private static let horizontal: Parameter<Double?> = inset("horizontal", "On the leading and trailing edges.")
  private static let vertical: Parameter<Double?> = inset("vertical", "On the top and bottom edges.")
  private static let edges: [Parameter<Double?>] = Edge.allCases.map { inset("\($0)", "On the \($0) edge.") }

  var declaration: Declaration {
    Declaration(
      .modifier, "padding", "Adds room around the view. The most specific parameter wins, and negative room works.",
      example: "padding: {horizontal: 40, top: 8}", parameters: [Self.all, Self.horizontal, Self.vertical] + Self.edges)
  }

  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing {
    inset(box, at: edge) == 0 ? box.child.spacing(at: edge) : .ordinary
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    let total = total(box)
    let child = box.child.size(in: offer(less: total, in: proposal))
    return Size(width: max(0, child.width + total.width), height: max(0, child.height + total.height))
  }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    [
      Placement(
        origin: Point(x: inset(box, at: .leading), y: inset(box, at: .top)),
        proposal: offer(less: total(box), in: proposal))
    ]
  }

  private func offer(less total: Size, in proposal: Proposal) -> Proposal {
    Proposal(
      width: proposal.width.map { max(0, $0 - total.width) }, height: proposal.height.map { max(0, $0 - total.height) })
  }

  private func total(_ box: LayoutBox) -> Size {
    Size(
      width: inset(box, at: .leading) + inset(box, at: .trailing),
      height: inset(box, at: .top) + inset(box, at: .bottom))
  }

  private func inset(_ box: LayoutBox, at edge: Edge) -> Double {
    box[Self.edges[edge.rawValue]] ?? box[edge.axis == .horizontal ? Self.horizontal : Self.vertical] ?? box[Self.all]
      ?? (box.arguments.values.allSatisfy { $0 == .none } ? 16 : 0)
  }

  private static func inset(_ name: String, _ summary: String) -> Parameter<Double?> {
    Parameter(name, .optional(.number), stage: .layout, summary)
  }
}
