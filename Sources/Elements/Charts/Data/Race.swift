import FlipbookCore
import FlipbookLayout
import FlipbookLocale
import FlipbookScene

/// Bars that play through a long table, which has a row for each name at each date.
struct Race: Sendable {
  private struct Runner: Sendable {
    /// Its values over time.
    var curve: Figure.Layer.Curve
    /// The one that gives its series, style and tag.
    let row: Int
  }

  /// The order is judged at this many moments, and a change of it takes this share of the race on either side.
  private static let judgements: Double = 360
  private static let reach: Double = 1.0 / 80

  private let marks: [Mark]
  private let place: Int
  private let setting: Figure.Setting
  private let axis: Axis
  private let names: Column
  private let runners: [Runner]
  private let dates: Column
  private let stops: [Double]
  private let dateFormat: DateFormat?
  private let room: Int
  private let spelling: NumberSpelling
  private let greatest: Double
  /// Those who show at any of the judgements.
  private var finalists: [String] = []

  /// `nil` unless one of the marks has `over`.
  init?(_ marks: [Mark], _ setting: Figure.Setting) throws {
    guard let place = marks.firstIndex(where: { $0[Mark.over] != nil }), let dates = marks[place][Mark.over] else {
      return nil
    }
    let mark = marks[place]
    let axis = mark.valueAxis(in: setting)
    guard let values = mark[axis], let names = mark[axis.cross]?.asCategories(repeats: false) else { return nil }
    try values.requireNumbers()
    if dates.isFaulty, let fault = dates.fault { throw fault }
    var rows = [[Int]](repeating: [], count: names.names.count)
    for row in 0..<mark.count where !(names[row] + values[row] + dates[row]).isNaN { rows[Int(names[row])].append(row) }
    runners = try zip(names.names, rows).map { name, rows in
      let own = rows.sorted { dates[$0] < dates[$1] }
      if let twice = zip(own, own.dropFirst()).first(where: { dates[$0] == dates[$1] }) {
        throw Diagnostic(
          rule: "duplicate-item",
          "rows \(twice.0 + 1) and \(twice.1 + 1) both give `\(name.prefix(40))` a value at the same date",
          hint: "keep one, or add them up with `groupBy`", at: dates.span)
      }
      return Runner(
        curve: Figure.Layer.Curve(
          name: name, color: .clear, steps: own.map { dates[$0] }, points: own.map { Point(x: 0, y: values[$0]) }),
        row: own.first ?? 0)
    }
    (self.marks, self.place, self.setting, self.axis, self.names, self.dates) = (
      marks, place, setting, axis, names, dates
    )
    stops = Set(runners.flatMap(\.curve.steps)).sorted()
    dateFormat =
      dates.kind == .date ? try DateFormat(CalendarStep(fitting: stops).wholeFormat, language: setting.language) : nil
    room = min(names.names.count, mark[Mark.top].flatMap { $0 > 0 ? $0 : nil } ?? 10)
    spelling = try Dimension(
      axis == .horizontal ? setting.xAxis : setting.yAxis, columns: [values], isShare: false, language: setting.language
    ).spelling
    greatest = values.values.filter(\.isFinite).max { abs($0) < abs($1) } ?? 0
    finalists = stride(from: 0, through: 1, by: 1 / Self.judgements).flatMap { leaders(at: $0).order }.withoutRepeats
      .sorted().map { names.names[$0] }
  }

  var tags: [String] { marks.flatMap { $0.tag?.names ?? [] } }

  /// All have the values of this moment. They differ in their order and their ticks, and their weights add up to 1.
  func figures(at progress: Double) throws -> [(figure: Figure, weight: Double)] {
    let reach = max(1e-9, min(Self.reach, progress, 1 - progress))
    func before(_ judgement: Double) -> Double { ((judgement / Self.judgements - progress) / (2 * reach) + 0.5).eased }
    var looks: [(order: [Int], step: Double, weight: Double)] = []
    let (first, last) = (
      ((progress - reach) * Self.judgements).rounded(), ((progress + reach) * Self.judgements).rounded()
    )
    for judgement in stride(from: first, through: last, by: 1) {
      let (order, extent) = leaders(at: judgement / Self.judgements)
      let (step, weight) = (
        roundStep(atLeast: max(extent, 1e-9) / 6), before(judgement + 0.5) - before(judgement - 0.5)
      )
      if looks.last?.order == order, looks.last?.step == step {
        looks[looks.count - 1].weight += weight
      } else {
        looks.append((order, step, weight))
      }
    }
    let everyone = looks.flatMap(\.order).withoutRepeats
    return try looks.filter { $0.weight > 0 }.map { look in
      var figure = try figure(of: look.order, at: time(at: progress))
      for runner in everyone { figure[axis].include(value(of: runner, near: time(at: progress))) }
      figure[axis].step = look.step
      return (figure, look.weight)
    }
  }

  private func time(at progress: Double) -> Double {
    progress >= 1 ? stops.last ?? 0 : mix(stops.first ?? 0, stops.last ?? 0, progress)
  }

  private func value(of runner: Int, near time: Double) -> Double {
    let curve = runners[runner].curve
    return curve.sample(at: time.clamped(to: curve.steps[0]...curve.steps[curve.steps.count - 1]))?.point.y ?? 0
  }

  private func leaders(at progress: Double) -> (order: [Int], extent: Double) {
    let time = time(at: progress)
    let ranked = runners.indices.compactMap { place in
      runners[place].curve.sample(at: time).map { (place: place, value: $0.point.y) }
    }
    .sorted { $0.value > $1.value }.prefix(room)
    return (ranked.map(\.place), max(0, ranked.first?.value ?? 0) - min(0, ranked.last?.value ?? 0))
  }

  private func figure(of order: [Int], at time: Double) throws -> Figure {
    var own = marks
    func picked(_ column: Column?) -> Column? { column?.picking(order.map { runners[$0].row }) }
    let shown = Column(.category, values: order.indices.map(Double.init), names: order.map { names.names[$0] })
    var series = shown
    series.order = finalists
    own[place].count = order.count
    own[place].isRanked = true
    own[place][axis.cross] = shown
    own[place][axis] = Column(.number, values: order.map { value(of: $0, near: time) })
    (own[place].series, own[place].style, own[place].tag) = (
      picked(marks[place].series) ?? series, picked(marks[place].style), picked(marks[place].tag)
    )
    (own[place].xEnd, own[place].yEnd, own[place].key) = (nil, nil, nil)
    var figure = try Figure(own, setting)
    figure[axis.cross].room = room
    (figure[axis].isTight, figure[axis].spelling, figure.layers[place].spelling) = (true, spelling, spelling)
    if let series = marks[place].series, series.names != names.names {
      figure.legend = series.names.enumerated().map {
        Legend.Entry(name: $1, color: figure.layers[place].colors[1 + $0])
      }
    } else {
      figure.legend = []
    }
    let stop =
      stops.isEmpty
      ? nil
      : dates.kind == .date
        ? time
        : stops.allSatisfy { $0 == $0.rounded() }
          ? (time + 1e-9).rounded(.down) : stops[max(0, stops.partitionIndex { $0 > time + 1e-9 } - 1)]
    let title = stop.map { stop in
      dates.kind == .category
        ? dates.names[Int(stop)] : CalendarDate(days: stop).flatMap { dateFormat?.text(of: $0) } ?? stop.plainText
    }
    figure.race = (title ?? "", finalists, greatest)
    return figure
  }
}
