import FlipbookCore
import FlipbookExpression
import FlipbookMedia
import FlipbookSyntax

/// Turns JSON into values. The YAML reader parses it, and the bare words that only YAML allows are refused here.
struct JSONValues {
  /// Records with the same keys share one, which makes them alike in shape.
  private var headers: [[String]: Header] = [:]

  static func root(of file: SourceFile) throws(Diagnostic) -> Node {
    let (root, faults) = YAMLReader.read(file)
    if let root, faults.isEmpty, !root.isBlank { return root }
    if let limit = faults.first(where: { $0.rule == "limit" }) { throw limit }
    throw file.fault(
      "this is not valid JSON: " + (faults.first?.message ?? "the file is empty"),
      hint: "check the commas, quotes and brackets here and just before", line: faults.first?.span?.line ?? 1)
  }

  mutating func value(of node: Node) throws(Diagnostic) -> Value {
    if let scalar = node.scalar { return try Self.value(of: scalar, at: node.span) }
    var values: [Value] = []
    for child in node.children { values.append(try value(of: child)) }
    guard let names = node.entries?.map(\.key) else { return .list(values) }
    let header = headers[names] ?? Header(names)
    headers[names] = header
    return .record(Record(names: names, values: values, tag: header))
  }

  private static func value(of scalar: Node.Scalar, at span: SourceSpan) throws(Diagnostic) -> Value {
    let text = scalar.text
    func cell(_ text: String, _ meaning: Cell.Meaning) -> Value {
      .cell(Cell(text, meaning: meaning, in: span.file, line: span.line))
    }
    if scalar.isQuoted {
      // Exports often quote their numbers.
      let meaning = Cell.Meaning(of: text, WrittenNumber(text), mark: text.contains(",") ? nil : .point)
      return meaning == .text ? .string(text) : cell(text, meaning)
    }
    if let flag = Bool(literal: text) { return .bool(flag) }
    // Python writes a missing number as NaN.
    if text == "null" || text == "NaN" { return cell("", .text) }
    guard text.utf8.allSatisfy("0123456789+-.eE".utf8.contains), let number = Double(text), number.isFinite else {
      throw span.file.fault(
        "this is not valid JSON: " + (text.isEmpty ? "a value is missing" : "`\(text.prefix(40))` is no value"),
        hint: "put double quotes around text, and a comma between values", line: span.line)
    }
    return number.plainText == text ? .number(number) : cell(text, .number(number))
  }
}
