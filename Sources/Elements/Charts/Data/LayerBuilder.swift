import FlipbookCore
import FlipbookLayout
import FlipbookScene

/// Stacks, groups and colours a chart's marks, and stretches its axes over them.
struct LayerBuilder {
  private typealias Item = Figure.Layer.Item

  /// Bars pile up on bars and areas on areas, and losses apart from gains.
  private struct Pile: Hashable {
    let kind: Mark.Kind
    let place: Double
    let isNegative: Bool
  }

  private let marks: [Mark]
  private let axes: [Axis]
  private let palette: Palette
  private var figure: Figure
  private var colorPlaces: [String: Int] = [:]
  private var heights: [Pile: Double] = [:]
  private var totals: [Pile: Double] = [:]
  /// The series of grouped bars, in order.
  private var slots: [String: Int] = [:]

  init(_ marks: [Mark], axes: [Axis], palette: Palette, figure: Figure) throws {
    (self.marks, self.axes, self.palette, self.figure) = (marks, axes, palette, figure)
    for (place, (mark, axis)) in zip(marks, axes).enumerated() {
      for name in mark.series.map({ $0.order + $0.names }) ?? [] where colorPlaces[name] == nil {
        colorPlaces[name] = colorPlaces.count
      }
      if mark.kind == .bar, mark.layout == .grouped {
        for name in mark.series?.names ?? ["\0\(place)"] where slots[name] == nil { slots[name] = slots.count }
      }
      guard mark.layout == .normalized, let places = mark[axis.cross], let values = mark.piledValues(along: axis) else {
        continue
      }
      for row in 0..<mark.count where !values[row].isNaN && !places[row].isNaN {
        totals[Pile(kind: mark.kind, place: places[row], isNegative: false), default: 0] += abs(values[row])
      }
    }
    try addRamp()
  }

  mutating func build() throws -> Figure {
    for (place, (mark, axis)) in zip(marks, axes).enumerated() {
      let earlier = marks[..<place].filter { $0.kind == mark.kind }
      var layer = Figure.Layer(
        key: Digest().adding(mark.kind.rawValue).adding(earlier.count), mark: mark, valueAxis: axis,
        spelling: figure[axis].spelling)
      let unnamed = marks[..<place].count {
        ($0.kind == mark.kind || $0.kind.isCurve && mark.kind.isCurve && $0.y?.digest != mark.y?.digest)
          && $0.series == nil && $0.style == nil
      }
      let colors = try assignColors(to: &layer, fallback: palette[colorPlaces.count + unnamed])
      switch mark.kind {
      case .bar: addBars(to: &layer, number: place, colors)
      case .line, .area, .function: addCurves(to: &layer, colors)
      case .sector: try addSectors(to: &layer, colors)
      case .point, .text, .rule, .rectangle: try addPlaces(to: &layer, colors)
      }
      addLegend(of: layer)
      figure.layers.append(layer)
    }
    for axis in Axis.allCases { finish(axis) }
    return figure
  }

  // MARK: Colours

  private mutating func addRamp() throws {
    let columns = marks.filter { $0.kind != .sector }.compactMap { $0[Mark.value] }
    for column in columns { try column.requireNumbers() }
    let values = columns.flatMap(\.values).filter(\.isFinite)
    guard let low = values.min(), let high = values.max() else { return }
    var spelling = try NumberSpelling(
      unit: columns[0].unit, format: nil, prefix: nil, suffix: nil, language: figure.x.language)
    spelling.fitDecimals(to: values)
    figure.ramp = (palette.ramp(over: low...high), spelling)
  }

  /// Returns each row's place among the layer's colours; -1 stands for the foreground.
  private func assignColors(to layer: inout Figure.Layer, fallback: Color) throws -> (Int) -> Int32 {
    let mark = layer.mark
    let ramp = mark.kind == .sector || mark[Mark.value] == nil ? nil : figure.ramp
    let named = mark.series?.names.map { palette[colorPlaces[$0] ?? 0] } ?? []
    let styled = mark.style?.colors ?? []
    let byRow = mark.kind == .sector && mark.series == nil ? (0..<mark.count).map { palette[$0] } : []
    layer.colors = ([fallback] + named + styled + (ramp?.colors.colors ?? byRow)).map {
      $0.opacity(mark[Mark.opacity] ?? 1)
    }
    if let ramp { layer.spelling = ramp.spelling }
    let (values, last) = (mark[Mark.value], 1 + named.count + styled.count)
    let isQuiet = [.rule, .text].contains(mark.kind) || (mark.kind == .rectangle && (mark.x == nil || mark.y == nil))
    let (style, series) = (mark.style, mark.series)
    return { row in
      if let style = style?[row], !style.isNaN { return Int32(1 + named.count + Int(style)) }
      if let ramp, let value = values?[row], !value.isNaN { return Int32(last + ramp.colors.level(of: value)) }
      if let series = series?[row], !series.isNaN { return 1 + Int32(series) }
      return !byRow.isEmpty ? Int32(last + row) : isQuiet ? -1 : 0
    }
  }

  private mutating func addLegend(of layer: Figure.Layer) {
    guard let series = layer.mark.series, layer.mark.kind != .sector,
      !(layer.mark.kind == .bar && series.names == layer.mark[layer.valueAxis.cross]?.names),
      series.names != layer.mark[Mark.label]?.names
    else { return }
    var shown = Dictionary(layer.curves.map { ($0.name, $0.color) }) { first, _ in first }
    var isSeen = [Bool](repeating: false, count: series.names.count)
    for item in layer.items where !series[Int(item.row)].isNaN && !isSeen[Int(series[Int(item.row)])] {
      isSeen[Int(series[Int(item.row)])] = true
      if item.color >= 0 { shown[series.name(at: Int(item.row)) ?? ""] = layer.colors[Int(item.color)] }
    }
    let known = Set(figure.legend.map(\.name))
    figure.legend += series.names.filter { !known.contains($0) }.compactMap { name in
      shown[name].map { Legend.Entry(name: name, color: $0) }
    }
  }

  // MARK: Marks

  /// Returns where a value starts and ends on its pile.
  private mutating func pile(_ value: Double, of mark: Mark, at place: Double) -> (start: Double, end: Double) {
    guard mark.layout == .stacked || mark.layout == .normalized, !value.isNaN else { return (0, value) }
    let total = mark.layout == .normalized ? totals[Pile(kind: mark.kind, place: place, isNegative: false)] ?? 0 : 1
    let pile = Pile(kind: mark.kind, place: place, isNegative: value < 0)
    let start = heights[pile] ?? 0
    let end = start + (total > 0 ? value / total : 0)
    heights[pile] = end
    return (start, end)
  }

  private mutating func addBars(to layer: inout Figure.Layer, number: Int, _ colors: (Int) -> Int32) {
    let (mark, axis) = (layer.mark, layer.valueAxis)
    guard let places = mark[axis.cross], let values = mark[axis] else { return }
    let width = 0.74 * pitch(of: places, on: axis.cross)
    let keys = Keys(of: mark, in: figure, placedOn: [axis.cross])
    for row in 0..<mark.count where !places[row].isNaN && !values[row].isNaN {
      let ends = mark.end(on: axis).map { (values[row], $0[row]) } ?? pile(values[row], of: mark, at: places[row])
      var sides = (places[row] - width / 2, places[row] + width / 2)
      if let far = mark.end(on: axis.cross)?[row] {
        sides = (mix(places[row], far, 0.03), mix(places[row], far, 0.97))
      } else if mark.layout == .grouped, let slot = slots[mark.series?.name(at: row) ?? "\0\(number)"] {
        let own = 1.1 * width / Double(slots.count)
        let first = places[row] - 0.55 * width + own * Double(slot)
        sides = (first + 0.05 * own, first + 0.95 * own)
      }
      guard !ends.1.isNaN, !sides.1.isNaN else { continue }
      if mark.end(on: axis) == nil, ends.0 != 0 { layer.isStacked = true }
      let value = mark.end(on: axis) != nil ? .nan : mark.layout == .normalized ? ends.1 - ends.0 : values[row]
      let (start, end) = (Point(axis, main: ends.0, cross: sides.0), Point(axis, main: ends.1, cross: sides.1))
      layer.items.append(
        Item(key: keys[row], start: start, end: end, value: value, color: colors(row), row: Int32(row)))
    }
    if mark.end(on: axis.cross) == nil {
      figure[axis.cross].stops = Array(Set(figure[axis.cross].stops + places.values.filter(\.isFinite))).sorted()
    }
    finishItems(of: &layer, keys)
  }

  private mutating func addPlaces(to layer: inout Figure.Layer, _ colors: (Int) -> Int32) throws {
    let mark = layer.mark
    let (sizes, values) = (mark[Mark.size].flatMap { $0.isPerRow ? $0 : nil }, mark[Mark.value])
    try mark[Mark.size]?.requireNumbers(notBelow: 0, for: "a dot's size")
    let largest = sizes?.values.reduce(0) { $1 > $0 ? $1 : $0 } ?? 0
    let halves = Axis.allCases.map { axis in
      mark.kind == .rectangle && mark.end(on: axis) == nil ? mark[axis].map { pitch(of: $0, on: axis) / 2 } ?? 0 : 0
    }
    let keys = Keys(
      of: mark, in: figure,
      placedOn: Axis.allCases.filter { mark.kind == .rectangle || (mark.kind == .point && figure[$0].kind != .number) })
    for (axis, half) in zip(Axis.allCases, halves) where half > 0 {
      figure[axis].stops = Set(mark[axis]?.values.filter(\.isFinite) ?? []).sorted()
    }
    let (x, y, xEnd, yEnd) = (mark.x, mark.y, mark.xEnd, mark.yEnd)
    layer.items.reserveCapacity(mark.count)
    for row in 0..<mark.count {
      let start = Point(x: (x?[row] ?? -.infinity) - halves[0], y: (y?[row] ?? -.infinity) - halves[1])
      let end = Point(
        x: xEnd?[row] ?? (x?[row] ?? .infinity) + halves[0], y: yEnd?[row] ?? (y?[row] ?? .infinity) + halves[1])
      guard !start.x.isNaN, !start.y.isNaN, !end.x.isNaN, !end.y.isNaN, sizes?[row].isNaN != true,
        values?[row].isNaN != true
      else { continue }
      let size = sizes.map { largest > 0 ? Float(($0[row] / largest).squareRoot()) : 0 } ?? .nan
      layer.items.append(
        Item(
          key: keys[row], start: start, end: end, value: values?[row] ?? .nan, size: size, color: colors(row),
          row: Int32(row)))
    }
    finishItems(of: &layer, keys)
  }

  private func addSectors(to layer: inout Figure.Layer, _ colors: (Int) -> Int32) throws {
    guard let values = layer.mark[Mark.value] else { return }
    try values.requireNumbers(notBelow: 0, for: "a sector")
    let rows = (0..<layer.mark.count).filter { !values[$0].isNaN }
    let (total, keys) = (rows.reduce(0) { $0 + values[$1] }, Keys(of: layer.mark, in: figure, placedOn: []))
    // Percentages that fall short of the whole, by more than their rounding, leave the ring open.
    let whole = values.unit.suffix.contains("%") && total < 0.975 ? 1 : total
    var turn = 0.0
    layer.items = rows.map { row in
      let start = Point(x: turn, y: layer.mark[Mark.innerRadius] ?? 0.62)
      turn += whole > 0 ? values[row] / whole : 0
      return Item(
        key: keys[row], start: start, end: Point(x: turn, y: 1), value: values[row], color: colors(row), row: Int32(row)
      )
    }
    layer.order = layer.items.reduce(Digest()) { $0.adding(bits: $1.key) }
  }

  private mutating func finishItems(of layer: inout Figure.Layer, _ keys: Keys) {
    var (x, y, order) = (figure.x, figure.y, Digest().adding(layer.items.count))
    let cross = layer.valueAxis.cross
    if let room = figure[cross].room {
      for place in layer.items.indices {
        layer.items[place].isBeyond = layer.items[place].start[cross] > Double(room) - 0.5
      }
    }
    for item in layer.items {
      order = order.adding(bits: keys.areTelling ? item.key : keys.ofSeries(at: Int(item.row)))
      guard !item.isBeyond else { continue }
      x.include(item.start.x)
      x.include(item.end.x)
      y.include(item.start.y)
      y.include(item.end.y)
    }
    (figure.x, figure.y, layer.order) = (x, y, order)
  }

  private mutating func addCurves(to layer: inout Figure.Layer, _ colors: (Int) -> Int32) {
    let (mark, axis) = (layer.mark, layer.valueAxis)
    guard let places = mark[axis.cross], let values = mark[axis] else { return }
    let names = (mark.series?.names ?? []) + [""]
    var rows = [[Int]](repeating: [], count: names.count)
    let series = mark.series
    for row in 0..<mark.count where !places[row].isNaN {
      rows[series.flatMap { $0[row].isNaN ? nil : Int($0[row]) } ?? names.count - 1].append(row)
    }
    let (isSorted, far) = (mark[Mark.sorted] ?? true, mark.end(on: axis))
    let piles = mark.kind == .area && far == nil && (names.count > 2 || marks.count { $0.kind == .area } > 1)
    layer.isStacked = piles && mark.layout != .overlaid && mark.layout != .grouped
    let piled = layer.isStacked ? mark.piledValues(along: axis) ?? values : values
    var (along, across) = (figure[axis.cross], figure[axis])
    for (name, var own) in zip(names, rows) where !own.isEmpty {
      if isSorted, zip(own, own.dropFirst()).contains(where: { places[$0] > places[$1] }) {
        own.sort { places[$0] < places[$1] }
      }
      var curve = Figure.Layer.Curve(name: name, color: layer.colors[max(0, Int(colors(own[0])))])
      curve.steps = isSorted ? own.map { places[$0] } : own.indices.map(Double.init)
      curve.points.reserveCapacity(own.count)
      for row in own {
        var value = values[row]
        if mark.kind == .area {
          let ends =
            far.map { (values[row], $0[row]) } ?? (piles ? pile(piled[row], of: mark, at: places[row]) : (0, value))
          value = ends.0.isNaN ? .nan : ends.1
          curve.bases.append(ends.0)
          across.include(ends.0)
        }
        curve.points.append(Point(axis, main: value, cross: places[row]))
        along.include(places[row])
        if mark.kind != .function { across.include(value) }
      }
      if mark.kind == .function { for value in curve.breakAtPoles() { across.include(value) } }
      if mark[Mark.smooth] == true { curve = curve.smoothed(along: axis) }
      // A pile's gaps are cut last, so that its edges are smoothed alike.
      let pieces = own.count > 1 ? (curve.points.count - 1) / (own.count - 1) : 1
      for place in own.indices where layer.isStacked && values[own[place]].isNaN {
        for near in ((place - 1) * pieces + 1..<(place + 1) * pieces).clamped(to: curve.points.indices) {
          curve.points[near] = Point(axis, main: .nan, cross: curve.points[near][axis.cross])
        }
      }
      layer.curves.append(curve)
    }
    (figure[axis.cross], figure[axis]) = (along, across)
    guard let tags = mark.tag, tags.isPerRow else { return }
    // Tagged rows get items, which are not drawn.
    layer.items = (0..<mark.count).filter { !tags[$0].isNaN && !places[$0].isNaN && !values[$0].isNaN }.map { row in
      let point = Point(axis, main: values[row], cross: places[row])
      return Item(
        key: Digest().adding(tags.name(at: row) ?? "").low, start: point, end: point, color: 0, row: Int32(row))
    }
    layer.order = layer.items.reduce(Digest()) { $0.adding(bits: $1.key) }
  }

  /// The least distance between two places.
  private func pitch(of places: Column, on axis: Axis) -> Double {
    guard figure[axis].kind != .category else { return 1 }
    let sorted = Set(places.values.filter(\.isFinite)).sorted()
    return zip(sorted, sorted.dropFirst()).map { $1 - $0 }.min() ?? 1
  }

  private mutating func finish(_ axis: Axis) {
    let own = figure.layers.filter { $0.mark.kind != .rule && $0.mark.kind != .text }
    let isKey = own.contains {
      $0.mark.kind != .point && $0.mark[Mark.sorted] != false
        && ($0.valueAxis != axis || $0.mark.kind == .rectangle && $0.mark.x != nil && $0.mark.y != nil)
    }
    figure[axis].isTight = isKey
    if isKey || axis == .horizontal && own.allSatisfy({ $0.mark.kind == .point }) { figure[axis].noteYears() }
    let (low, high) = (figure[axis].low, figure[axis].high)
    guard !isKey, figure[axis].kind == .number, !figure[axis].isLog, low < high else { return }
    // An axis that almost reaches zero might as well.
    if (low > 0 && low < 0.3 * high) || (high < 0 && high > 0.3 * low) { figure[axis].include(0) }
  }
}

/// Tells a mark's rows apart from one state to the next.
private struct Keys {
  private let parts: [(column: Column, names: [UInt64]?)]
  /// False where only a row's place tells it. Two layers of as many such rows are paired in order.
  let areTelling: Bool
  private let series: (column: Column, names: [UInt64]?)?

  init(of mark: Mark, in figure: Figure, placedOn axes: [Axis]) {
    func hashes(_ names: [String]) -> [UInt64] { names.map { Digest().adding($0).low } }
    func placed(_ axis: Axis) -> (column: Column, names: [UInt64]?)? {
      mark[axis].map { ($0, figure[axis].kind == .category ? hashes(figure[axis].names) : nil) }
    }
    series = mark.series.map { ($0, hashes($0.names)) }
    let given =
      mark.key
      ?? mark[Mark.label].flatMap {
        $0.isPerRow && mark.kind == .point && !$0.values.contains(where: \.isNaN) ? $0 : nil
      }
    areTelling = given != nil || !axes.isEmpty || mark.kind != .point
    parts =
      given.map { [($0, hashes($0.names))] }
      ?? ((areTelling ? axes : Axis.allCases).map(placed) + [series]).compactMap(\.self)
  }

  subscript(row: Int) -> UInt64 { parts.reduce(0) { scramble($0 ^ Self.bits(of: $1, at: row)) } }

  func ofSeries(at row: Int) -> UInt64 { series.map { Self.bits(of: $0, at: row) } ?? 0 }

  private static func bits(of part: (column: Column, names: [UInt64]?), at row: Int) -> UInt64 {
    let value = part.column[row]
    return value.isNaN ? 1 : part.names?[Int(value)] ?? value.bitPattern
  }
}
