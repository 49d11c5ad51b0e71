import FlipbookCore

/// A value from a data file. It shows as it was typed, and is a number or a boolean where one is needed.
package final class Cell: Equatable, Sendable {
  package enum Meaning: Equatable, Sendable {
    case number(Double)
    case bool(Bool)
    case text
    /// A number such as `1,234`, in a file that does not show which decimal mark it uses.
    case ambiguous
  }

  package let text: String
  package let meaning: Meaning
  private let file: SourceFile
  private let line: Int

  package init(_ text: String, meaning: Meaning, in file: SourceFile, line: Int) {
    (self.text, self.meaning, self.file, self.line) = (text, meaning, file, line)
  }

  package static func == (a: Cell, b: Cell) -> Bool { a.text == b.text && a.meaning == b.meaning }

  var number: Double? { if case .number(let number) = meaning { number } else { nil } }

  /// An empty cell is a box that was not ticked.
  var bool: Bool? {
    if case .bool(let flag) = meaning { return flag }
    return text.isEmpty || number == 0 ? false : number == 1 ? true : nil
  }

  func converted(to type: ValueType, in scheme: ColorScheme) throws(Diagnostic) -> Value {
    guard type.isNumeric || type == .bool else { return try Value.string(text).converted(to: type, in: scheme) }
    if let value = type == .bool ? bool.map(Value.bool) : number.map(Value.number) { return value }
    throw mismatch(type)
  }

  func mismatch(_ type: ValueType) -> Diagnostic {
    let place = "\(file.path):\(line)"
    if meaning == .ambiguous {
      return Diagnostic(
        rule: "wrong-type", "`\(text)` at \(place) is ambiguous: its mark may part thousands or decimals",
        hint: "write thousands without a mark, or decimals with one more digit")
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
  func matches(_ other: Value) -> Bool {
    switch (self, other) {
    case (.cell(let a), .cell(let b)):
      a.text == b.text || (a.meaning == b.meaning && (a.number != nil || a.bool != nil))
    case (.cell(let cell), .number(let number)), (.number(let number), .cell(let cell)): cell.number == number
    case (.cell(let cell), .bool(let flag)), (.bool(let flag), .cell(let cell)): cell.bool == flag
    case (.cell(let cell), .string(let text)), (.string(let text), .cell(let cell)): cell.text == text
    case (.list(let a), .list(let b)): a.elementsEqual(b) { $0.matches($1) }
    default: self == other
    }
  }

  /// Two operands without their cells: text beside text if `allowsText`, and otherwise numbers.
  static func operands(_ a: Value, _ b: Value, allowsText: Bool) throws(Diagnostic) -> (Value, Value) {
    let areWords = [a, b].allSatisfy { $0.cell.map { $0.number == nil && $0.meaning != .ambiguous } == true }
    let type: ValueType = allowsText && (a.string != nil || b.string != nil || areWords) ? .string : .number
    return (try a.cell?.converted(to: type, in: .light) ?? a, try b.cell?.converted(to: type, in: .light) ?? b)
  }

  /// In a column of numbers, cells that hold none come first.
  func sorts(before other: Value) throws -> Bool {
    if cell != nil || other.cell != nil, (number == nil) != (other.number == nil),
      cell?.meaning != .ambiguous, other.cell?.meaning != .ambiguous
    {
      return number == nil
    }
    return try precedes(other)
  }
}
