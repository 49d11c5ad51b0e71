import FlipbookCore
import FlipbookLayout

/// The places of a table's rules and cells. Text wraps only if the table would be too wide.
struct TableLayout {
  private(set) var size: Size = .zero
  private(set) var placements: [Placement] = []

  init(_ table: TableContent, boxes: [LayoutBox], in proposal: Proposal, fills: Bool) {
    let count = table.columns.count
    let (margin, gap, padding) = (0.5 * table.fontSize, 1.5 * table.fontSize, 0.4 * table.fontSize)
    func cell(_ row: Int, _ column: Int) -> LayoutBox { boxes[row * (count + 1) + 1 + column] }
    func width(of column: Int, offered: Double?) -> Double {
      let offer = Proposal(width: table.columns[column].isNumeric ? nil : offered.map { max($0, 4 * table.fontSize) })
      return table.rows.indices.reduce(0) {
        max($0, cell($1, column).size(in: offer).width + table.insets[$1 * count + column])
      }
    }
    var widths = table.columns.indices.map { width(of: $0, offered: nil) }
    let spaces = 2 * margin + Double(max(0, count - 1)) * gap
    let spare = (proposal.width ?? .infinity) - spaces - widths.reduce(0, +)
    if spare < -1e-6, let room = proposal.width {
      let offers = StackLayout.share(room - spaces, priorities: widths.map { _ in 0 }) { width(of: $0, offered: $1) }
      widths = offers.enumerated().map { width(of: $0, offered: $1) }
    }
    let stretch = fills && spare.isFinite ? max(0, spare) : 0
    size.width = count == 0 ? 0 : spaces + widths.reduce(0, +) + stretch
    for row in table.rows.indices {
      let offers = widths.map { Proposal(width: $0) }
      let baselines = offers.indices.map { cell(row, $0).baselines(in: offers[$0])?.first ?? 0 }
      let baseline = baselines.max() ?? 0
      let height =
        offers.indices.reduce(0) { max($0, baseline - baselines[$1] + cell(row, $1).size(in: offers[$1]).height) } + 2
        * padding
      placements.append(
        Placement(origin: Point(x: 0, y: size.height), proposal: Proposal(width: size.width, height: height)))
      var x = margin
      for column in offers.indices {
        let room =
          widths[column] - table.insets[row * count + column] - cell(row, column).size(in: offers[column]).width
        let origin = Point(
          x: x + room * table.columns[column].alignment, y: size.height + padding + baseline - baselines[column])
        placements.append(Placement(origin: origin, proposal: offers[column]))
        x += widths[column] + gap + stretch / Double(max(1, count - 1))
      }
      size.height += height
    }
  }
}
