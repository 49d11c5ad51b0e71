import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct Grid: InPlaceBehavior {
  private static let columns: Parameter<Int> = Parameter(
    "columns", .count(in: 1...1e6), default: "2", stage: .layout, "Cells in a row.")
  private static let spacing: Parameter<Point?> = Parameter(
    "spacing", .optional(.numberOrPoint), stage: .layout,
    "The gap between cells, or `[across, down]`. Without it, the gaps depend on the cells, as in a stack.")

  var declaration: Declaration {
    Declaration(
      .view, "grid",
      "Rows of cells. A column is as wide as its widest cell, and flexible cells share the rest, as in a stack.",
      example:
        "grid: {columns: 3, children: [{forEach: {in: range(6), view: {roundedRectangle: {cornerRadius: 8, fill: teal}}}}]}",
      parameters: [Stack.children, Self.columns, Self.spacing, ZStack.alignment])
  }

  var childrenPushEachOther: Bool { true }

  func priority(of box: LayoutBox) -> Double { 0 }
  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing { box.children.isEmpty ? .none : .ordinary }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    let (columns, rows) = tracks(of: box, in: proposal)
    return Size(width: columns.total, height: rows.total)
  }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    let ((columns, rows), alignment) = (tracks(of: box, in: proposal), box[ZStack.alignment])
    let count = columns.lengths.count
    return rows.lengths.indices.flatMap { row in
      let cells = box.children[(row * count)...].prefix(count)
      let offers = cells.indices.map { Proposal(width: columns.lengths[$0 % count], height: rows.lengths[row]) }
      let line = extent(of: cells, at: alignment.vertical) { offers[$0 % count] }.before
      return zip(cells, offers).enumerated().map { column, pair in
        var placement = pair.0.placement(
          in: pair.1.filled(), at: alignment, proposal: pair.1, baselines: Baselines(first: line, last: line))
        placement.origin += Point(x: columns.starts[column], y: rows.starts[row])
        return placement
      }
    }
  }

  private func tracks(of box: LayoutBox, in proposal: Proposal) -> (columns: Tracks, rows: Tracks) {
    let cells = box.children
    let count = min(box[Self.columns], cells.count)
    let columns = Tracks(gaps: gaps(of: box, along: .horizontal, columns: count), room: proposal.width) {
      column, offer in
      stride(from: column, to: cells.count, by: count).map { cells[$0].size(in: Proposal(width: offer)).width }.max()
        ?? 0
    }
    let rows = Tracks(gaps: gaps(of: box, along: .vertical, columns: count), room: proposal.height) { row, offer in
      extent(of: cells[(row * count)...].prefix(count), at: box[ZStack.alignment].vertical) {
        Proposal(width: columns.lengths[$0 % count], height: offer)
      }.length
    }
    return (columns, rows)
  }

  /// The gap before each column or row: the largest that two neighbouring cells ask for.
  private func gaps(of box: LayoutBox, along axis: Axis, columns: Int) -> [Double] {
    let cells = box.children
    let given = box[Self.spacing]?[axis]
    var gaps: [Double] = []
    for index in cells.indices {
      let (track, step) = axis == .horizontal ? (index % columns, 1) : (index / columns, columns)
      let gap =
        track == 0
        ? 0
        : given ?? cells[index - step].spacing(at: axis.edges.end).gap(to: cells[index].spacing(at: axis.edges.start))
      if track == gaps.count { gaps.append(gap) } else { gaps[track] = max(gaps[track], gap) }
    }
    return gaps
  }

  private func extent(of row: ArraySlice<LayoutBox>, at guide: Guide, offer: (_ cell: Int) -> Proposal) -> GuidedExtent
  {
    row.indices.reduce(into: GuidedExtent()) { $0.add(row[$1], guide: guide, on: .vertical, in: offer($1)) }
  }
}

/// The columns or the rows.
private struct Tracks {
  let lengths: [Double]
  private(set) var starts: [Double] = []
  private(set) var total: Double = 0

  init(gaps: [Double], room: Double?, length: (_ track: Int, _ offer: Double?) -> Double) {
    let offers = room.map {
      StackLayout.share($0 - gaps.reduce(0, +), priorities: gaps.map { _ in 0 }, answer: length)
    }
    lengths = gaps.indices.map { length($0, offers?[$0]) }
    for (gap, length) in zip(gaps, lengths) {
      starts.append(total + gap)
      total = max(0, starts[starts.count - 1] + length)
    }
  }
}
