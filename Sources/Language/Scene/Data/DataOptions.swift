import FlipbookCore
import FlipbookLocale
import FlipbookPlatform

/// What a data file does not say about itself, and its user may: by keys beside `file`, or by flags beside `--data`.
package struct DataOptions: Sendable {
  package enum Key: String, CaseIterable, Sendable {
    case encoding, sheet, totals, dateFormat, decimalMark

    /// As a flag, without its dashes.
    package var flag: String { rawValue.map { $0.isUppercase ? "-" + $0.lowercased() : String($0) }.joined() }

    package var summary: String {
      switch self {
      case .encoding: "The encoding of a file that is not UTF-8, such as windows-1250"
      case .sheet: "The name or number of a workbook's sheet; the first by default"
      case .totals: "Whether to drop or keep a last row of totals"
      case .dateFormat: "The order of day, month and year, such as dmy or MM/DD/YYYY"
      case .decimalMark: "Whether a comma or a point comes before the decimals"
      }
    }
  }

  private(set) var encoding: TextEncoding?
  private(set) var sheet: String?
  private(set) var dropsTotals: Bool?
  private(set) var dateOrder: WrittenDate.Order?
  private(set) var decimalMark: WrittenNumber.Mark?
  /// Two sets of options with one identity read a file alike.
  private(set) var identity: String = ""
  private let areFlags: Bool

  package init(areFlags: Bool = false) { self.areFlags = areFlags }

  package mutating func set(_ key: Key, to text: String) throws(Diagnostic) {
    func known<Value>(_ value: Value?, like examples: String...) throws(Diagnostic) -> Value {
      if let value { return value }
      throw Diagnostic(
        rule: "wrong-type", "`\(text.prefix(40))` is no value for `\(areFlags ? "--" + key.flag : key.rawValue)`",
        hint: "write " + examples.map { "`\($0)`" }.joined(separator: " or "))
    }
    switch key {
    case .encoding: encoding = try known(TextEncoding(named: text), like: "windows-1250", "shift_jis", "utf-16le")
    case .sheet: sheet = text
    case .totals: dropsTotals = try known(["drop": true, "keep": false][text], like: "drop", "keep")
    case .dateFormat: dateOrder = try known(WrittenDate.Order(pattern: text), like: "dmy", "mdy", "ymd")
    case .decimalMark: decimalMark = try known(WrittenNumber.Mark(rawValue: text), like: "comma", "point")
    }
    identity += "\0\(key)=\(text)"
  }

  /// How the user would give a key one of these values, for a hint.
  func spelling(of key: Key, _ values: String...) -> String {
    values.map { areFlags ? "`--\(key.flag) \($0)`" : "`\(key): \($0)`" }.joined(separator: " or ")
      + (areFlags ? "" : " beside `file`")
  }
}
