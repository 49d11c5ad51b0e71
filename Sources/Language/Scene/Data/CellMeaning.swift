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
    var dates = 0
    var others = 0
    // Words such as `TBD` stand among dates, too.
    for text in texts where text.utf8.contains(where: { (48...57).contains($0) }) {
      let date = WrittenDate(text)
      if date == nil { others += 1 } else { dates += 1 }
      if let order = date?.evidentOrder { orders.insert(order) }
    }
    self = dates < others ? .none : .dates(declared ?? (orders.count == 1 ? orders.first : nil))
  }
}

extension Cell.Meaning {
  /// Spreadsheets write booleans in their own language.
  private static let booleans: [String: Bool] = [
    "true": true, "yes": true, "wahr": true, "vrai": true, "verdadero": true,
    "false": false, "no": false, "falsch": false, "faux": false, "falso": false,
  ]
  private static let missingNumbers: Set<String> = ["n/a", "na", "nan", "null", "-", "–", "—", "?", "#n/a"]

  /// `mark` and `dates` are asked for only if the text needs them.
  init(of text: String, mark: @autoclosure () -> WrittenNumber.Mark?, dates: @autoclosure () -> DateSpelling) {
    if let number = WrittenNumber(text) {
      self = (number.value(preferring: nil) ?? number.value(preferring: mark())).map(Self.number) ?? .ambiguous
    } else if let written = WrittenDate(text), case .dates(let order) = dates() {
      self = written.date(in: order).map(Self.date) ?? (order == nil ? .ambiguousDate : .text)
    } else if text.utf8.count > 16 {
      self = .text
    } else {
      self = Double(clockTime: text).map(Self.number) ?? Self.booleans[text.lowercased()].map(Self.bool) ?? .text
    }
  }

  /// Whether nobody would take it for more than text. `12 kg` and `n/a` are cells, so that an error can name them.
  static func isWord(_ text: String) -> Bool {
    guard let first = text.utf8.first else { return true }
    if (48...57).contains(first) || text.utf8.count <= 4 && missingNumbers.contains(text.lowercased()) { return false }
    return Cell.Meaning(of: text, mark: .point, dates: .dates(nil)) == .text
  }
}
