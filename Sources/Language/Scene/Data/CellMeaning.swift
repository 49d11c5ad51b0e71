import FlipbookCore
import FlipbookExpression
import FlipbookLocale

/// How a column writes its dates, which only the whole column can tell.
enum DateSpelling {
  /// Too few of its cells look like dates for those to be any, as in a column of part numbers.
  case none
  /// `nil` if no cell shows the order, or if cells show both.
  case dates(WrittenDate.Order?)

  init(of texts: some Sequence<String>, declared: WrittenDate.Order?) {
    var orders = Set<WrittenDate.Order>()
    var counts = (dates: 0, others: 0, seasons: 0)
    var withShortYears: [WrittenDate] = []
    // Words such as `TBD` stand among dates, too.
    for text in texts where text.utf8.contains(where: { (48...57).contains($0) }) {
      if Self.isSeason(text) { counts.seasons += 1 }
      guard let date = WrittenDate(text) else {
        counts.others += 1
        continue
      }
      counts.dates += 1
      if let order = date.evidentOrder { orders.insert(order) }
      if !date.isPlain, date.date(in: .yearFirst) != nil { withShortYears.append(date) }
    }
    func span(in order: WrittenDate.Order) -> Double {
      let days = withShortYears.compactMap { $0.date(in: order)?.instant }
      return (days.max() ?? 0) - (days.min() ?? 0)
    }
    // `24/01/30` and `24/01/31` may be a year apart, but are likelier a day.
    let mayStartWithYear =
      2 * withShortYears.count > counts.dates && orders.contains { span(in: .yearFirst) < span(in: $0) }
    let areSeasons = counts.seasons > 1 && counts.seasons == counts.dates + counts.others
    self =
      counts.dates < counts.others || areSeasons
      ? .none : .dates(declared ?? (orders.count == 1 && !mayStartWithYear ? orders.first : nil))
  }

  /// Such as `2005-06`, for the year that ends in 2006.
  private static func isSeason(_ text: String) -> Bool {
    text.utf8.count == 7 && Int(text.prefix(4)).map { ($0 + 1) % 100 } == Int(text.suffix(2)) ?? -1
  }
}

extension Cell.Meaning {
  /// Spreadsheets write booleans in their own language.
  private static let booleans: [String: Bool] = [
    "true": true, "yes": true, "wahr": true, "vrai": true, "verdadero": true,
    "false": false, "no": false, "falsch": false, "faux": false, "falso": false,
  ]

  /// `mark` and `dates` are asked for only if the text needs them.
  init(of text: String, mark: @autoclosure () -> WrittenNumber.Mark?, dates: @autoclosure () -> DateSpelling) {
    if let number = WrittenNumber(text) {
      self = (number.value(preferring: nil) ?? number.value(preferring: mark())).map(Self.number) ?? .ambiguous
    } else if let written = WrittenDate(text), case .dates(let order) = dates() {
      self =
        written.date(in: order).map(Self.date)
        ?? (order == nil || written.date(in: .dayFirst) == written.date(in: .monthFirst) ? .ambiguousDate : .text)
    } else if text.utf8.count > 16 {
      self = .text
    } else {
      self = Double(clockTime: text).map(Self.number) ?? Self.booleans[text.lowercased()].map(Self.bool) ?? .text
    }
  }

  /// Whether nobody would take it for more than text. `12 kg` and `n/a` are cells, so that an error can name them.
  static func isWord(_ text: String) -> Bool {
    guard let first = text.utf8.first else { return true }
    if (48...57).contains(first) || text.first?.isCurrencySymbol == true && text.contains(where: \.isNumber)
      || text.utf8.count <= 4 && Cell.missingNumbers.contains(text.lowercased())
    {
      return false
    }
    return Cell.Meaning(of: text, mark: .point, dates: .dates(nil)) == .text
  }
}
