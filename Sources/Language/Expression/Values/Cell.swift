import FlipbookCore
import FlipbookLocale

/// A value from a data file. It shows as it was typed, and is a number or a boolean where one is needed.
package final class Cell: Equatable, Sendable {
  package enum Meaning: Equatable, Sendable {
    case number(Double)
    case bool(Bool)
    case text
    /// A number such as `1,234`, in a file that does not show which decimal mark it uses.
    case ambiguous
    case date(CalendarDate)
    /// A date such as `1/2/2024`, in a column that does not show whether the day or the month comes first.
    case ambiguousDate
  }

  package static let missingNumbers: Set<String> = ["n/a", "na", "nan", "null", "-", "–", "—", "?", "#n/a"]

  package let text: String
  package let meaning: Meaning
  private let file: SourceFile
  private let line: Int

  package init(_ text: String, meaning: Meaning, in file: SourceFile, line: Int) {
    self.text = text
    self.meaning = meaning
    self.file = file
    self.line = line
  }

  /// Such as `sales.csv:12`.
  package var place: String { "\(file.path):\(line)" }

  /// Whether it is empty, or says that a number is missing.
  package var isGap: Bool { text.isEmpty || (meaning == .text && Self.missingNumbers.contains(text.lowercased())) }

  package var isAmbiguous: Bool { meaning == .ambiguous || meaning == .ambiguousDate }

  package static func == (a: Cell, b: Cell) -> Bool { a.text == b.text && a.meaning == b.meaning }

  var number: Double? { if case .number(let number) = meaning { number } else { nil } }

  var date: CalendarDate? { if case .date(let date) = meaning { date } else { nil } }

  /// Whether it is written as a date, even if that cannot be read.
  var isDate: Bool { date != nil || meaning == .ambiguousDate }

  /// An empty cell is a box that was not ticked.
  var bool: Bool? {
    if case .bool(let flag) = meaning { return flag }
    return text.isEmpty || number == 0 ? false : number == 1 ? true : nil
  }

  func converted(to type: ValueType, in scheme: ColorScheme) throws(Diagnostic) -> Value {
    if type == .date {
      guard let date = date ?? number.flatMap(CalendarDate.init(number:)) else { throw mismatch(type) }
      return .date(date)
    }
    guard type.isNumeric || type == .bool else { return try Value.string(text).converted(to: type, in: scheme) }
    if let value = type == .bool ? bool.map(Value.bool) : number.map(Value.number) { return value }
    throw mismatch(type)
  }

  package func mismatch(_ type: ValueType) -> Diagnostic {
    if meaning == .ambiguous {
      return Diagnostic(
        rule: "wrong-type", "`\(text)` at \(place) is ambiguous: its mark may part thousands or decimals",
        hint: "write `decimalMark: comma` or `decimalMark: point` beside `file`")
    }
    if meaning == .ambiguousDate {
      return Diagnostic(
        rule: "wrong-type", "`\(text)` at \(place) is ambiguous: its column does not settle its day, month and year",
        hint: "write `dateFormat: dmy`, `mdy` or `ymd` beside `file`; all cells need a year, and one order")
    }
    return Diagnostic(
      rule: "wrong-type",
      "expected \(type.noun), found \(text.isEmpty ? "an empty cell" : "`\(text.prefix(40))`") at \(place)",
      hint: "correct the cell, or leave such rows out, as in `[r for r in rows if r.value != '']`")
  }
}

/// The tag of a data file's records, whose fields are found whatever their case, spaces and punctuation.
package final class Header: Sendable {
  private let places: [String: [Int]]

  package init(_ names: [String]) { places = Dictionary(grouping: names.indices) { Self.key(of: names[$0]) } }

  static func key(of name: String) -> String { name.lowercased().filter { $0.isLetter || $0.isNumber } }

  /// `nil` too if it could mean either of two.
  func place(of name: String) -> Int? { places[Self.key(of: name)].flatMap { $0.count == 1 ? $0[0] : nil } }
}

extension Value {
  package var cell: Cell? { if case .cell(let cell) = self { cell } else { nil } }

  /// What `==` means in an expression: a cell is compared as whatever stands beside it.
  func matches(_ other: Value) throws -> Bool {
    if isDate || other.isDate, cell == nil || other.cell == nil {
      // Beside text a cell is its own text too, whichever day that is.
      let isTextual = (cell ?? other.cell) != nil && (string ?? other.string) != nil
      let dates = isTextual ? try? Value.dates(self, other) : try Value.dates(self, other)
      if let (first, second) = dates { return first.instant == second.instant }
    }
    return switch (self, other) {
    case (.cell(let a), .cell(let b)):
      a.text == b.text || (a.meaning == b.meaning && (a.number != nil || a.bool != nil))
        || (a.date != nil && a.date?.instant == b.date?.instant)
    case (.cell(let cell), .number(let number)), (.number(let number), .cell(let cell)): cell.number == number
    case (.cell(let cell), .bool(let flag)), (.bool(let flag), .cell(let cell)): cell.bool == flag
    case (.cell(let cell), .string(let text)), (.string(let text), .cell(let cell)): cell.text == text
    case (.list(let a), .list(let b)): try a.elementsEqual(b) { try $0.matches($1) }
    default: self == other
    }
  }

  /// Two operands without their cells: text beside text if `allowsText`, and otherwise numbers.
  static func operands(_ a: Value, _ b: Value, allowsText: Bool) throws(Diagnostic) -> (Value, Value) {
    let areWords = [a, b].allSatisfy { $0.cell.map { $0.number == nil && $0.meaning != .ambiguous } == true }
    let type: ValueType = allowsText && (a.string != nil || b.string != nil || areWords) ? .string : .number
    return (try a.cell?.converted(to: type, in: .light) ?? a, try b.cell?.converted(to: type, in: .light) ?? b)
  }

  /// Whether it is a date, or a cell that is written as one.
  package var isDate: Bool { if case .date = self { true } else { cell?.isDate == true } }

  /// Two operands as dates, if one is a date and the other is too, or is text that spells one.
  static func dates(_ a: Value, _ b: Value) throws -> (CalendarDate, CalendarDate)? {
    func spellsDate(_ value: Value) -> Bool { value.isDate || value.string.flatMap(WrittenDate.init) != nil }
    guard a.isDate || b.isDate, spellsDate(a), spellsDate(b) else { return nil }
    return (try a.asDate(), try b.asDate())
  }

  package func asDate() throws -> CalendarDate {
    let converted = try number.flatMap(CalendarDate.init(number:)) ?? converted(to: .date, in: .light).date
    guard let converted else { preconditionFailure("a conversion to a date gives a date") }
    return converted
  }

  /// Empty cells come first. Words come before numbers and after dates, and a mistyped date is an error.
  func sorts(before other: Value) throws -> Bool {
    let hasDate = isDate || other.isDate
    func rank(_ value: Value) -> Int {
      if hasDate { return value.isDate || value.text.contains(where: \.isNumber) ? 1 : value.text.isEmpty ? 0 : 2 }
      return value.number != nil || value.cell?.meaning == .ambiguous ? 1 : 0
    }
    guard cell != nil || other.cell != nil, rank(self) != rank(other) else { return try precedes(other) }
    return rank(self) < rank(other)
  }
}

extension CalendarDate {
  /// From text that stands alone, with no column to settle its order.
  init(reading text: String, order: WrittenDate.Order? = nil) throws(Diagnostic) {
    let written = WrittenDate(text)
    guard let date = written?.date(in: order ?? written?.evidentOrder) else {
      throw written == nil || order != nil
        ? Diagnostic(rule: "wrong-type", "`\(text.prefix(40))` is no date", hint: ValueType.date.spelling)
        : Diagnostic(
          rule: "wrong-type", "`\(text)` is ambiguous: its day and month could be swapped",
          hint: "write it as `2024-01-31`, or give the order, as in `date(text, 'dmy')`")
    }
    self = date
  }
}
