import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct Flow: InPlaceBehavior {
  private struct Row {
    var items: [(box: LayoutBox, proposal: Proposal, x: Double)] = []
    var width: Double = 0
    var height: GuidedExtent = GuidedExtent()
  }

  private static let spacing: Parameter<Double> = Parameter(
    "spacing", .number, default: "8", stage: .layout, "The gap between children.")
  private static let rowSpacing: Parameter<Double?> = Parameter(
    "rowSpacing", .optional(.number), stage: .layout, "The gap between rows; `spacing` unless given.")
  private static let alignment: Parameter<Alignment> = Parameter(
    "alignment", .alignment, default: "leading", stage: .layout, "How rows line up, and the children within a row.")

  var declaration: Declaration {
    Declaration(
      .view, "flow", "A row of views, each at its ideal size, that wraps when the width runs out.",
      example:
        "flow: {spacing: 6, children: {forEach: {in: [Swift, YAML, Metal, video, frames, motion], view: {text: '${item}', modifiers: [{padding: 6}, {background: {content: yellow, in: capsule}}]}}}}",
      parameters: [Stack.children, Self.spacing, Self.rowSpacing, Self.alignment])
  }

  var childrenPushEachOther: Bool { true }

  func inherit(_ arguments: Arguments, into inherited: inout Inherited) { inherited.stackAxis = .horizontal }
  func priority(of box: LayoutBox) -> Double { 0 }
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing { .ordinary }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    let rows = rows(of: box, within: proposal.width)
    let gaps = Double(max(rows.count - 1, 0)) * (box[Self.rowSpacing] ?? box[Self.spacing])
    return Size(width: rows.map(\.width).max() ?? 0, height: max(0, rows.reduce(gaps) { $0 + $1.height.length }))
  }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    let alignment = box[Self.alignment]
    let share = if case .share(let share) = alignment.horizontal { share } else { 0.0 }
    var top = 0.0
    return rows(of: box, within: proposal.width).flatMap { row in
      defer { top += row.height.length + (box[Self.rowSpacing] ?? box[Self.spacing]) }
      return row.items.map { child, offer, x in
        let y = top + row.height.before - child.offset(of: alignment.vertical, on: .vertical, in: offer)
        return Placement(origin: Point(x: x + (size.width - row.width) * share, y: y), proposal: offer)
      }
    }
  }

  private func rows(of box: LayoutBox, within width: Double?) -> [Row] {
    let limit = (width ?? .infinity) + 1e-6
    var rows: [Row] = []
    for child in box.children {
      // One that is wider than a whole row is offered that row, so that its text wraps.
      let offer = Proposal(width: child.size(in: Proposal()).width > limit ? width : nil)
      let own = child.size(in: offer).width
      if rows.last.map({ $0.width + box[Self.spacing] + own > limit }) ?? true { rows.append(Row()) }
      let last = rows.count - 1
      let x = rows[last].items.isEmpty ? 0 : rows[last].width + box[Self.spacing]
      rows[last].items.append((child, offer, x))
      rows[last].width = max(0, x + own)
      rows[last].height.add(child, guide: box[Self.alignment].vertical, on: .vertical, in: offer)
    }
    return rows
  }
}
