import FlipbookCore
import FlipbookLayout
import FlipbookScene

/// A chart's marks in the terms of their data, before it has a size.
struct Figure: Sendable {
  /// What a chart says beside its marks.
  struct Setting: Sendable {
    let xAxis: Arguments
    let yAxis: Arguments
    let palette: Palette
    let language: String?
  }

  var x: Dimension
  var y: Dimension
  var layers: [Layer] = []
  /// In the order of their colours.
  var legend: [Legend.Entry] = []
  var ramp: (colors: ColorRamp, spelling: NumberSpelling)?
  /// A race's date, and what must fit at any of its moments.
  var race: (title: String, names: [String], greatest: Double)?

  subscript(axis: Axis) -> Dimension {
    get { axis == .horizontal ? x : y }
    set { if axis == .horizontal { x = newValue } else { y = newValue } }
  }

  var hasAxes: Bool { layers.contains { $0.mark.kind != .sector } }

  init(_ written: [Mark], _ setting: Setting) throws {
    var marks = written
    func dimension(_ options: Arguments, _ columns: [Column?], values axis: Axis) throws -> Dimension {
      let isShare = written.contains { $0.layout == .normalized && $0.valueAxis(in: setting) == axis }
      return try Dimension(options, columns: columns.compactMap(\.self), isShare: isShare, language: setting.language)
    }
    x = try dimension(setting.xAxis, marks.flatMap { [$0.x, $0.xEnd] }, values: .horizontal)
    y = try dimension(
      setting.yAxis, marks.flatMap { [$0.y, $0.yEnd, $0.kind == .sector ? $0[Mark.value] : nil] }, values: .vertical)
    for place in marks.indices {
      let mark = marks[place]
      let axis = mark.valueAxis(in: setting)
      if mark.kind == .bar || mark.kind.isCurve, self[axis].kind == .category { try mark[axis]?.requireNumbers() }
      // Amounts such as `12 kg` are not names.
      if mark.kind != .rectangle, mark.kind != .bar, y.kind == .category, setting.yAxis[AxisOptions.kind] == nil,
        mark.y?.names.allSatisfy({ $0.first?.isNumber == true }) == true
      {
        try mark.y?.requireNumbers()
      }
      (marks[place].x, marks[place].xEnd) = (try mark.x.map { try x.admit($0) }, try mark.xEnd.map { try x.admit($0) })
      (marks[place].y, marks[place].yEnd) = (try mark.y.map { try y.admit($0) }, try mark.yEnd.map { try y.admit($0) })
    }
    let axes = written.map { $0.valueAxis(in: setting) }
    marks = zip(marks, axes).map { $0.kind == .area ? $0.withCommonPlaces(along: $1.cross) : $0 }
    if let place = marks.firstIndex(where: { $0[Mark.top] ?? 0 > 0 && !$0.isRanked }) {
      try keepLargest(of: &marks, by: place, along: axes[place])
    }
    var builder = try LayerBuilder(marks, axes: axes, palette: setting.palette, figure: self)
    self = try builder.build()
  }

  private mutating func keepLargest(of marks: inout [Mark], by place: Int, along axis: Axis) throws(Diagnostic) {
    let mark = marks[place]
    guard self[axis.cross].kind == .category, let names = mark[axis.cross], let values = mark[axis] else {
      throw Diagnostic(
        rule: "wrong-type", "`top` needs bars that stand for categories", hint: "give their axis `type: category`")
    }
    var totals = [Double](repeating: 0, count: self[axis.cross].names.count)
    for row in 0..<mark.count where !names[row].isNaN && !values[row].isNaN { totals[Int(names[row])] += values[row] }
    let order = totals.indices.sorted { totals[$0] > totals[$1] }
    let moved = self[axis.cross].reorder(as: order, room: min(order.count, mark[Mark.top] ?? 0))
    for place in marks.indices {
      let kept = marks[place][axis.cross]?.values.map { $0.isNaN ? $0 : moved[Int($0)] } ?? []
      marks[place][axis.cross]?.values = kept
    }
  }
}

extension Mark {
  subscript(axis: Axis) -> Column? {
    get { axis == .horizontal ? x : y }
    set { if axis == .horizontal { x = newValue } else { y = newValue } }
  }

  func end(on axis: Axis) -> Column? { axis == .horizontal ? xEnd : yEnd }

  /// Gives each series a row wherever another has one within its own range, so that they can be piled up.
  fileprivate func withCommonPlaces(along axis: Axis) -> Mark {
    guard let series, series.isPerRow, let places = self[axis], let values = self[axis.cross],
      end(on: axis.cross) == nil, layout != .overlaid
    else { return self }
    let rows = (0..<count).filter { !(places[$0] + series[$0]).isNaN }.sorted { places[$0] < places[$1] }
    let all = rows.map { places[$0] }.withoutRepeats
    guard all.count * series.names.count > rows.count, all.count * series.names.count <= Limit.rows.most else {
      return self
    }
    let filled = Dictionary(grouping: rows) { series[$0] }.sorted { $0.key < $1.key }.flatMap { _, own in
      let value = Self.interpolation(of: values, at: places, through: own)
      return all.compactMap { place in value(place).map { (row: own[0], place: place, value: $0) } }
    }
    var mark = self
    (mark.series, mark.style, mark.tag) = (
      series.picking(filled.map(\.row)), style?.picking(filled.map(\.row)), tag?.isPerRow == true ? nil : tag
    )
    (mark[axis], mark[axis.cross]) = (
      Column(places.kind, values: filled.map(\.place)), Column(.number, values: filled.map(\.value))
    )
    mark.count = filled.count
    return mark
  }

  /// An area's gap keeps its room in the pile, so that the areas above do not dip as if it held zero.
  func piledValues(along axis: Axis) -> Column? {
    guard kind == .area, var values = self[axis], let places = self[axis.cross], values.isPerRow,
      values.values.contains(where: \.isNaN)
    else { return self[axis] }
    let rows = (0..<count).filter { !places[$0].isNaN }.sorted { places[$0] < places[$1] }
    for own in Dictionary(grouping: rows, by: { series?.name(at: $0) }).values {
      let value = Self.interpolation(of: values, at: places, through: own.filter { !values[$0].isNaN })
      for row in own where values[row].isNaN { values.values[row] = value(places[row]) ?? .nan }
    }
    return values
  }

  /// Straight lines through some rows, whose places rise. It gives `nil` beyond their ends.
  private static func interpolation(of values: Column, at places: Column, through rows: [Int]) -> (Double) -> Double? {
    let curve = Figure.Layer.Curve(
      name: "", color: .clear, steps: rows.map { places[$0] }, points: rows.map { Point(x: 0, y: values[$0]) })
    return { curve.sample(at: $0)?.point.y }
  }

  /// The way in which bars grow, and in which a line rises and falls.
  func valueAxis(in setting: Figure.Setting) -> Axis {
    func isNames(_ column: Column?, _ options: Arguments) -> Bool {
      options[AxisOptions.kind].map { $0 == .category }
        ?? (column?.kind == .category && column?.isFaulty == false || options[AxisOptions.repeats] == true)
    }
    guard kind != .rule else { return y == nil || (yEnd != nil && xEnd == nil) ? .horizontal : .vertical }
    func areYears(_ column: Column?) -> Bool {
      column?.kind == .number && column?.values.allSatisfy { (1800...2200).contains($0) && $0 == $0.rounded() } == true
    }
    func isSequence(_ column: Column?) -> Bool {
      let sorted = Set(column?.values.filter(\.isFinite) ?? []).sorted()
      return Set(zip(sorted, sorted.dropFirst()).map(-)).count <= 1
    }
    if kind == .bar, x?.kind == .number, areYears(y), !areYears(x), isSequence(y),
      !isSequence(x) || x?.values.withoutRepeats != x?.values.withoutRepeats.sorted()
    {
      return .horizontal
    }
    let isSideways = isNames(y, setting.yAxis) || (y?.kind == .date && x?.kind == .number && yEnd == nil)
    return isSideways && !isNames(x, setting.xAxis) ? .horizontal : .vertical
  }
}
