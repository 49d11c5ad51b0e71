import FlipbookCore
import FlipbookLocale

/// Takes an axis's values to points of the view.
struct Scale: Sendable {
  let dimension: Dimension
  private let isLog: Bool
  /// After the logarithm, if it takes one.
  private var from: Double = 0
  private var to: Double = 1
  var start: Double = 0
  var end: Double = 1
  /// For numbers and dates.
  private(set) var ticks: [Tick] = []

  /// With no more than about `steps` between its ticks.
  init(_ dimension: Dimension, steps: Int) {
    self.dimension = dimension
    isLog = dimension.isLog
    guard dimension.kind != .category else {
      (from, to) = (-0.5, Double(max(1, dimension.room ?? dimension.names.count)) - 0.5)
      return
    }
    var range = dimension.given.map { min($0.from, $0.to)...max($0.from, $0.to) } ?? Self.range(of: dimension)
    let rounds = dimension.given == nil && !dimension.isTight && dimension.isShown
    if dimension.kind == .date {
      ticks = Self.dateTicks(of: dimension, in: range, steps: steps)
    } else if isLog {
      if rounds { range = 1 / roundStep(atLeast: 1 / range.lowerBound)...roundStep(atLeast: range.upperBound) }
      ticks = [Tick](logarithmic: range, atMost: steps, spelling: dimension.spelling)
    }
    if dimension.kind == .number, !isLog || ticks.count < 2 {
      let extent = range.upperBound - range.lowerBound
      var step = roundStep(atLeast: dimension.step.map { $0 * max(1, 6 / Double(steps)) } ?? extent / Double(steps))
      if dimension.spelling.isClock, case let days = CalendarStep(atLeast: extent / Double(steps) / 86_400).length,
        days < 1
      {
        step = (days * 86_400).rounded()
      }
      if extent >= dimension.finestStep { step = max(step, dimension.finestStep) }
      if rounds, !isLog {
        range =
          (range.lowerBound / step + 1e-9).rounded(.down) * step...(range.upperBound / step - 1e-9).rounded(.up) * step
      }
      let greatest = max(-range.lowerBound, dimension.step.map { 3 * $0 } ?? range.upperBound)
      var stops = dimension.stops.filter(range.contains)
      let gaps = Set(zip(stops, stops.dropFirst()).map { $1 - $0 })
      // A round number that falls between two bars would name neither.
      if gaps.count == 1, !Set(stops).isSuperset(of: multiples(of: step, in: range)) {
        stops = stride(from: 0, to: stops.count, by: (stops.count + steps) / (steps + 1)).map { stops[$0] }
      }
      ticks =
        (1...steps + 1).contains(stops.count)
        ? stops.map { Tick(value: $0, text: dimension.spelling.value($0)) }
        : multiples(of: step, in: range).map {
          Tick(value: $0, text: dimension.spelling.tick($0, step: step, greatest: greatest))
        }
    }
    let ends = dimension.given ?? (range.lowerBound, range.upperBound)
    (from, to) = (transformed(ends.from), transformed(ends.to))
  }

  /// Its domain and its length are the means of theirs, so that all that is drawn by it keeps in proportion.
  init(meanOf scales: [(scale: Scale, weight: Double)]) {
    self = scales[scales.count - 1].scale
    let last = self
    for (scale, weight) in scales.dropLast() {
      let ends = [scale.from, scale.to].map {
        scale.isLog == last.isLog
          ? $0 : last.transformed(max(scale.restored($0), last.isLog ? last.domain.lowerBound : -.infinity))
      }
      (from, to) = (from + (ends[0] - last.from) * weight, to + (ends[1] - last.to) * weight)
      (start, end) = (start + (scale.start - last.start) * weight, end + (scale.end - last.end) * weight)
    }
  }

  var domain: ClosedRange<Double> { restored(min(from, to))...restored(max(from, to)) }

  /// The length that one category has.
  var band: Double { abs((end - start) / (to - from)) }

  func transformed(_ value: Double) -> Double { isLog ? (value <= 0 ? -.infinity : log10(value)) : value }

  func restored(_ value: Double) -> Double { isLog ? pow(10, value) : value }

  /// Infinity is an end of the axis, as is 0 on a logarithmic one.
  func position(of value: Double) -> Double {
    let own = transformed(value)
    let share = ((own.isInfinite ? (own < 0 ? min(from, to) : max(from, to)) : own) - from) / (to - from)
    return share.isNaN ? share : start + (end - start) * share.clamped(to: -1e4...1e4)
  }

  /// Where a stretch of one category of another scale, or of this one, lies on this one.
  func positions(from start: Double, to end: Double, on other: Scale) -> (Double, Double) {
    guard (start + end).isFinite else { return (position(of: start), position(of: end)) }
    let own = Int(saturating: ((start + end) / 2).rounded())
    guard other.dimension.names.indices.contains(own),
      let place = dimension.places[other.dimension.names[own]] ?? dimension.room
    else {
      return (other.position(of: start), other.position(of: end))
    }
    let shift = Double(min(place, dimension.room ?? place) - own)
    return (position(of: start + shift), position(of: end + shift))
  }

  private static func range(of dimension: Dimension) -> ClosedRange<Double> {
    let (low, high) = (max(dimension.low, -1e300), min(dimension.high, 1e300))
    guard low <= high else { return dimension.isLog ? 1...10 : 0...1 }
    guard high - low <= 1e-12 * abs(high) + 1e-300 else { return low...high }
    if dimension.isLog { return low / 2...high * 2 }
    return dimension.kind == .date || dimension.spelling.areYears
      ? low - 1...high + 1 : low == 0 ? 0...1 : min(0, low)...max(0, high)
  }

  private static func dateTicks(of dimension: Dimension, in range: ClosedRange<Double>, steps: Int) -> [Tick] {
    let format = dimension.options[AxisOptions.format].flatMap { $0.isEmpty ? nil : $0 }
    let step = CalendarStep(atLeast: max((range.upperBound - range.lowerBound) / Double(steps), dimension.finestStep))
    var dates = dimension.stops.filter(range.contains)
    if !(1...steps + 1).contains(dates.count) {
      dates = step.dates(in: range)
      if dates.count >= 2 { return step.ticks(at: dates, format: format, language: dimension.language) }
      dates =
        dimension.stops.isEmpty
        ? [range.lowerBound, range.upperBound] : dates + dimension.stops.prefix(dates.isEmpty ? 1 : 0)
    }
    return CalendarStep(fitting: dates).ticks(at: dates, format: format, language: dimension.language)
  }
}
