import FlipbookCore
import FlipbookLocale
import Foundation
import Testing

struct DateTests {
  @Test(arguments: [
    "2024-01-15", "1/15/2024", "15/01/2024", "15.01.2024", "15.01.24", "2024/1/15", "Jan 15, 2024", "15 January 2024",
    "15-Jan-24", "Monday, January 15th, 2024", "15. Januar 2024", "15 janvier 2024", "15 de enero de 2024",
    "2024年1月15日",
    "2024-01-15T00:00:00Z", "1/15/2024 12:00 AM",
  ])
  func oneDayInManySpellings(text: String) throws {
    let date = try #require(WrittenDate(text))
    #expect(date.date(in: date.evidentOrder)?.text == "2024-01-15")
  }

  @Test(arguments: ["2023-02-29", "31/31/2024", "1.2.3", "192.168.1.1", "555-12-3456", "3-1", "May", "Room 12, 2024"])
  func otherTextIsNoDate(text: String) { #expect(WrittenDate(text) == nil) }

  @Test func dayAndMonthAreNeverGuessed() throws {
    let date = try #require(WrittenDate("01/02/2024"))
    #expect([nil, .dayFirst, .monthFirst].map { date.date(in: $0)?.text } == [nil, "2024-02-01", "2024-01-02"])
  }

  @Test func anyMomentIsReadAndPrintedAsFoundationDoes() throws {
    var random = SeededGenerator(seed: 3)
    let formatter = DateFormatter()
    (formatter.locale, formatter.timeZone) = (Locale(identifier: "en_US_POSIX"), .gmt)
    for _ in 0..<300 {
      let seconds = Double(Int.random(in: -5_000_000_000...7_000_000_000, using: &random))
      func text(_ pattern: String) -> String {
        formatter.dateFormat = pattern
        return formatter.string(from: Date(timeIntervalSince1970: seconds))
      }
      for pattern in ["yyyy-MM-dd'T'HH:mm:ss", "d.M.yyyy H:mm:ss", "MMM d, yyyy h:mm:ss a"] {
        let date = try #require(WrittenDate(text(pattern))?.date(in: .dayFirst), "\(text(pattern))")
        #expect(abs(date.instant * 86_400 - seconds) < 1e-3)
        #expect(try DateFormat("%a %-d %B %Y, %j %I:%M %p").text(of: date) == text("EEE d MMMM yyyy, DDD hh:mm a"))
      }
    }
  }
}
