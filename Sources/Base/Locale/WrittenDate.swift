import FlipbookCore

/// A date as people write it, read with each order of day and month: `1/2/2024` is both, and `1/15/2024` only one.
package struct WrittenDate: Sendable {
  package enum Order: Sendable {
    case dayFirst, monthFirst, yearFirst

    /// From any pattern that names the fields in order, such as `dmy`, `DD/MM/YYYY` or `%m/%d/%y`.
    package init?(pattern: String) {
      switch String(pattern.lowercased().map { $0 == "b" ? "m" : $0 }.filter("dmy".contains).withoutRepeats) {
      case "dmy": self = .dayFirst
      case "mdy": self = .monthFirst
      case "ymd": self = .yearFirst
      default: return nil
      }
    }
  }

  private let dayFirst: CalendarDate?
  private let monthFirst: CalendarDate?
  /// `24/01/15` is read so only if the user says so.
  private var yearFirst: CalendarDate?

  /// Takes ISO 8601, three numbers with `/`, `.` or `-` between them, and months by name, each with or without a time.
  package init?(_ text: String) {
    guard (5...64).contains(text.utf8.count) else { return nil }
    guard let parts = DateParts(text) else {
      // It is a date, but no order makes it one day.
      guard DateParts.isDayWithoutYear(text) else { return nil }
      dayFirst = nil
      monthFirst = nil
      return
    }
    let numbers = parts.numbers
    func date(_ year: DateParts.Number, _ month: Int, _ day: Int) -> CalendarDate? {
      guard year.digits == 4 || year.digits == 2 else { return nil }
      // POSIX's rule for two digits.
      let whole = year.value + (year.digits == 4 ? 0 : year.value < 69 ? 2000 : 1900)
      return CalendarDate(year: whole, month: month, day: day, time: parts.time, offset: parts.offset)
    }
    let sure: CalendarDate?
    switch (parts.month, numbers.count) {
    // `Jan 24` is a day without a year, and `Jan-24` is how spreadsheets show a month.
    case (let month?, 1): sure = numbers[0].digits == 4 || parts.separators == ["-"] ? date(numbers[0], month, 1) : nil
    case (let month?, 2):
      let year = numbers[0].digits == 4 ? 0 : 1
      sure = date(numbers[year], month, numbers[1 - year].value)
    case (nil, 2)
    where parts.separators != ["."] && !parts.separators.isEmpty && numbers[0].digits + numbers[1].digits >= 5:
      let year = numbers[0].digits == 4 ? 0 : 1
      let isPlain = numbers[1 - year].digits == 2 || parts.separators == ["年"]
      sure =
        isPlain && (1800...2199).contains(numbers[year].value) ? date(numbers[year], numbers[1 - year].value, 1) : nil
    case (nil, 3) where parts.separators.count == 1 && numbers[0].digits == 4:
      sure = date(numbers[0], numbers[1].value, numbers[2].value)
    case (nil, 3) where parts.separators.count == 1 && numbers[0].digits <= 2 && numbers[1].digits <= 2:
      // `1.2.10` is a version.
      guard parts.separators != ["."] || numbers[2].digits == 4 || numbers[0].digits + numbers[1].digits == 4 else {
        return nil
      }
      dayFirst = date(numbers[2], numbers[1].value, numbers[0].value)
      monthFirst = date(numbers[2], numbers[0].value, numbers[1].value)
      yearFirst = date(numbers[0], numbers[1].value, numbers[2].value)
      guard dayFirst != nil || monthFirst != nil || yearFirst != nil else { return nil }
      return
    default: return nil
    }
    guard sure != nil else { return nil }
    dayFirst = sure
    monthFirst = sure
    yearFirst = sure
  }

  /// The order that it must have been written in, if only one fits.
  package var evidentOrder: Order? {
    dayFirst == nil ? (monthFirst == nil ? nil : .monthFirst) : monthFirst == nil ? .dayFirst : nil
  }

  /// Whether it is the same day in either order.
  package var isPlain: Bool { dayFirst != nil && dayFirst == monthFirst }

  /// Returns the day; `nil` if it is no day in that order, or if the order matters and is not known.
  package func date(in order: Order?) -> CalendarDate? {
    switch order {
    case .dayFirst: dayFirst
    case .monthFirst: monthFirst
    case .yearFirst: yearFirst
    case nil: isPlain ? dayFirst : nil
    }
  }
}

extension CalendarDate {
  /// A number where a date is needed: a year, `20240131`, or Excel's count of days from 1927 to 2119.
  package init?(number: Double) {
    let whole = Int(saturating: number)
    let isWhole = number == number.rounded()
    switch whole {
    case 1000...2999 where isWhole: self.init(year: whole, month: 1, day: 1)
    case 10_000..<80_000: self.init(excelSerial: number)
    case 10_000_000...29_999_999 where isWhole:
      self.init(year: whole / 10_000, month: whole / 100 % 100, day: whole % 100)
    default: return nil
    }
  }
}
