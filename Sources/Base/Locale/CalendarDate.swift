import FlipbookCore

/// A day of the Gregorian calendar from the year 1 to 9999, and a time on it.
package struct CalendarDate: Hashable, Sendable {
  private static let day: Double = 86_400
  /// In days since 1970.
  private static let days: Range<Double> = -719_162..<2_932_897

  /// Since 1970 began, as the clock read in the place where it was written.
  private let seconds: Double
  /// How far that clock is ahead of UTC, if it said so.
  private let offset: Double

  /// `nil` if there is no such day.
  package init?(year: Int, month: Int, day: Int, time: Double = 0, offset: Double = 0) {
    guard (1...9999).contains(year), (1...12).contains(month), (1...31).contains(day) else { return nil }
    // Years are counted from March, so that the leap day comes last.
    let years = month > 2 ? year : year - 1
    let months = (month + 9) % 12
    let days = 365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day - 719_469
    self.init(seconds: Double(days) * Self.day, offset: 0)
    guard fields.day == day else { return nil }
    self.init(seconds: seconds + time, offset: offset)
  }

  private init(seconds: Double, offset: Double) {
    self.seconds = seconds
    self.offset = offset
  }

  /// Excel counts days from 1900, and takes that year for a leap year. On old Macs it counted from 1904.
  package init?(excelSerial serial: Double, from1904: Bool = false) {
    let origin = from1904 ? -24_107.0 : serial < 60 ? -25_568 : -25_569
    guard let date = CalendarDate(seconds: 0, offset: 0).adding(days: serial + origin) else { return nil }
    self = date
  }

  /// The inverse of `instant`.
  package init?(days: Double) {
    guard let date = CalendarDate(seconds: 0, offset: 0).adding(days: days) else { return nil }
    self = date
  }

  /// How far its clock is ahead of UTC, in days.
  package var clockOffset: Double { offset / Self.day }

  /// Its place in time, in days since 1970.
  package var instant: Double { (seconds - offset) / Self.day }

  /// To the millisecond; `nil` beyond the calendar.
  package func adding(days: Double) -> CalendarDate? {
    let later = ((seconds + days * Self.day) * 1000).rounded() / 1000
    return Self.days.contains(later / Self.day) ? CalendarDate(seconds: later, offset: offset) : nil
  }

  package func days(since other: CalendarDate) -> Double {
    (seconds - offset - other.seconds + other.offset) / Self.day
  }

  /// The weekday counts from 0 on Sunday, and the time is in whole seconds.
  package var fields: (year: Int, month: Int, day: Int, weekday: Int, time: Int) {
    let days = Int((seconds / Self.day).rounded(.down))
    let (era, dayOfEra) = (days + 719_468).quotientAndRemainder(dividingBy: 146_097)
    let years = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36_524 - dayOfEra / 146_096) / 365
    let dayOfYear = dayOfEra - (365 * years + years / 4 - years / 100)
    let months = (5 * dayOfYear + 2) / 153
    return (
      400 * era + years + (months < 10 ? 0 : 1), (months + 2) % 12 + 1, dayOfYear - (153 * months + 2) / 5 + 1,
      (days + 719_471) % 7, Int(seconds - Double(days) * Self.day)
    )
  }

  /// As ISO 8601 writes it, with the time only if it has one.
  package var text: String {
    (try? DateFormat(fields.time == 0 ? "%Y-%m-%d" : "%Y-%m-%d %H:%M:%S"))?.text(of: self) ?? ""
  }
}
