import FlipbookCore
import FlipbookLocale

/// A labelled place on an axis.
struct Tick: Sendable {
  let value: Double
  let text: String
  /// A second line, such as the year beneath the first month.
  var detail: String?
}

/// 1, 2 or 5 times a power of ten.
func roundStep(atLeast rough: Double) -> Double {
  let decade = pow(10, (log10(rough) + 1e-9).rounded(.down))
  return decade * ([1.0, 2, 5].first { rough <= $0 * decade * (1 + 1e-9) } ?? 10)
}

func multiples(of step: Double, in range: ClosedRange<Double>) -> [Double] {
  let (first, last) = ((range.lowerBound / step - 1e-9).rounded(.up), (range.upperBound / step + 1e-9).rounded(.down))
  guard last >= first, last - first < 1000 else { return [] }
  return (0...Int(last - first)).map { (first + Double($0)) * step + 0 }
}

extension [Tick] {
  /// Powers of ten, with 2 and 5 between them if there is room.
  init(logarithmic range: ClosedRange<Double>, atMost count: Int, spelling: NumberSpelling) {
    let exponents = log10(range.lowerBound)...log10(range.upperBound)
    let decades = exponents.upperBound - exponents.lowerBound
    let leading: [Double] = 3 * decades <= Double(count) ? [1, 2, 5] : [1]
    let stride = Swift.max(1, (decades / Double(count + 1)).rounded(.up))
    self = multiples(of: stride, in: exponents.lowerBound - 1...exponents.upperBound).flatMap { exponent in
      leading.map { $0 * pow(10, exponent) }.filter {
        $0 >= range.lowerBound * (1 - 1e-9) && $0 <= range.upperBound * (1 + 1e-9)
      }
      .map { Tick(value: $0, text: spelling.tick($0, step: pow(10, exponent), greatest: $0)) }
    }
  }
}

/// A length of time by which people count.
struct CalendarStep {
  private static let fixed: [Double] =
    [1, 5, 15, 30, 60, 300, 900, 1800, 3600, 10_800, 21_600, 43_200].map { $0 / 86_400 } + [1, 2, 7, 14]

  private var days: Double = 0
  /// 0 for a step of fixed length.
  private var months: Int = 0

  init(atLeast rough: Double) {
    if let days = Self.fixed.first(where: { $0 >= rough }) {
      self.days = days
    } else {
      months =
        [1, 2, 3, 6].first { Double($0) * 31 >= rough } ?? 12
        * Int(saturating: roundStep(atLeast: max(1, min(rough / 366, 1e4))))
    }
  }

  /// The longest on which all of these dates fall, of a second, a minute, a day, a month and a year.
  init(fitting dates: [Double]) {
    let fields = dates.spread(atMost: 500).compactMap { CalendarDate(days: $0)?.fields }
    if fields.contains(where: { $0.time != 0 }) {
      days = (fields.contains { $0.time % 60 != 0 } ? 1 : 60) / 86_400
    } else if fields.contains(where: { $0.day != 1 }) {
      days = 1
    } else {
      months = fields.contains { $0.month != 1 } ? 1 : 12
    }
  }

  var length: Double { days + Double(months) * 30.4 }

  /// What it shows, and what is needed beside that to place it.
  private var formats: (main: String, detail: String?) {
    months >= 12
      ? ("%Y", nil)
      : months > 0 ? ("%b", "%Y") : days >= 1 ? ("%-d %b", "%Y") : (days * 86_400 < 59 ? "%H:%M:%S" : "%H:%M", "%-d %b")
  }

  var wholeFormat: String { [formats.main, formats.detail].compactMap(\.self).joined(separator: " ") }

  func dates(in range: ClosedRange<Double>) -> [Double] {
    guard months > 0 else {
      // Weeks start on Mondays, and 1970 began on a Thursday.
      let shift = days >= 7 ? 4.0 : 0
      return multiples(of: days, in: range.lowerBound - shift...range.upperBound - shift).map { $0 + shift }
    }
    guard let first = CalendarDate(days: range.lowerBound)?.fields,
      let last = CalendarDate(days: range.upperBound)?.fields
    else { return [] }
    return multiples(
      of: Double(months), in: Double(12 * first.year + first.month - 1)...Double(12 * last.year + last.month - 1)
    )
    .compactMap { CalendarDate(year: Int($0) / 12, month: Int($0) % 12 + 1, day: 1)?.instant }.filter(range.contains)
  }

  func ticks(at dates: [Double], format: String?, language: String?) -> [Tick] {
    guard let main = try? DateFormat(format ?? formats.main, language: language) else { return [] }
    let detail = format == nil ? formats.detail.flatMap { try? DateFormat($0, language: language) } : nil
    var previous: String?
    return dates.compactMap { value in
      guard let date = CalendarDate(days: value) else { return nil }
      let own = detail?.text(of: date)
      defer { previous = own }
      return Tick(value: value, text: main.text(of: date), detail: own == previous ? nil : own)
    }
  }
}
