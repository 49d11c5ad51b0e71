import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLocale

/// JSON or JSON Lines as a value. Several values, one after another, are a list.
struct JSONDocument {
  /// A list or an object that has not ended yet.
  private struct Container {
    var names: [String]?
    var values: [Value] = []
    var lines: [Int] = []
    let line: Int
  }

  private(set) var value: Value = .none
  /// The items of the list that it is, or that is all its object holds. Any other value is one row.
  private(set) var rows: (values: [Value], lines: [Int]) = ([], [])
  private let file: SourceFile
  private let options: DataOptions
  private var open: [Container] = [Container(line: 1)]
  private var valueCount: Int = 0
  /// Records with the same keys share these, which makes them alike in shape.
  private var headers: [[String]: (names: [String], header: Header)] = [:]

  /// With `hasLines`, it is a list even if it holds one value.
  init(_ file: SourceFile, hasLines: Bool, options: DataOptions) throws(Diagnostic) {
    self.file = file
    self.options = options
    let bytes = Self.withoutDialect(Array(file.text.utf8))
    var counted = 0
    var line = 1
    func advance(to offset: Int) -> Int {
      for index in counted..<max(counted, min(offset, bytes.count)) where bytes[index] == 10 { line += 1 }
      counted = max(counted, offset)
      return line
    }
    do { try JSONReader.read(bytes) { try take($0, line: advance(to: $1)) } } catch let error as JSONReader.SyntaxError
    {
      throw file.error(
        "this is not valid JSON: " + error.reason, hint: "check the commas, quotes and brackets here and just before",
        line: advance(to: error.offset - 1))
    } catch {
      throw error as? Diagnostic ?? file.error("\(error)", hint: "", line: line)
    }
    let top = open[0]
    guard hasLines || !top.values.isEmpty else {
      throw file.error("the file is empty", hint: "export it again", line: 1)
    }
    if hasLines || top.values.count > 1 {
      rows = (settled(top), top.lines)
      value = .list(rows.values)
    } else {
      value = top.values[0]
      let wrapped = value.record?.values.count == 1 ? value.record?.values[0].list : nil
      if value.list == nil, wrapped?.allSatisfy({ $0.record != nil }) != true { rows = (top.values, top.lines) }
    }
  }

  private mutating func take(_ token: JSONReader.Token, line: Int) throws(Diagnostic) {
    switch token {
    case .objectStart, .arrayStart:
      guard open.count <= Limit.nesting.most else { throw limit(.nesting, line: line) }
      open.append(Container(names: { if case .objectStart = token { [] } else { nil } }(), line: line))
    case .key(let name): open[open.count - 1].names?.append(name)
    case .null: try add(cell("", .text, line: line), line: line)
    case .bool(let flag): try add(.bool(flag), line: line)
    case .number(let text):
      let number = Double(text).flatMap { $0.isFinite ? $0 : nil }
      try add(
        number.flatMap { $0.plainText == text ? .number($0) : nil }
          ?? cell(text, number.map { .number($0) } ?? .text, line: line), line: line)
    case .string(let text):
      // Exports often quote their numbers.
      let meaning = Cell.Meaning(
        of: text, mark: options.decimalMark ?? (text.contains(",") ? nil : .point),
        dates: .dates(options.dateOrder ?? WrittenDate(text)?.evidentOrder))
      try add(meaning == .text ? .string(text) : cell(text, meaning, line: line), line: line)
    case .end:
      let ended = open.removeLast()
      guard let names = ended.names else {
        let items = settled(ended)
        // The last to end at this depth is the file's own list, or the one in its object.
        if open.count <= 2 { rows = (items, ended.lines) }
        return try add(.list(items), line: ended.line)
      }
      try add(.record(record(names: names, values: ended.values)), line: ended.line)
    }
  }

  private mutating func add(_ value: Value, line: Int) throws(Diagnostic) {
    valueCount += 1
    guard valueCount <= Limit.dataValues.most else { throw limit(.dataValues, line: line) }
    guard open[open.count - 1].values.count < Limit.rows.most else { throw limit(.rows, line: line) }
    open[open.count - 1].values.append(value)
    if open[open.count - 1].names == nil { open[open.count - 1].lines.append(line) }
  }

  /// Of a key that is written twice, the last value counts.
  private mutating func record(names: [String], values: [Value]) -> Record {
    let shape = headers[names] ?? (names.withoutRepeats, Header(names.withoutRepeats))
    headers[names] = shape
    guard shape.names.count < names.count else { return Record(names: shape.names, values: values, tag: shape.header) }
    let last = Dictionary(zip(names, values)) { $1 }
    return Record(names: shape.names, values: shape.names.compactMap { last[$0] }, tag: shape.header)
  }

  /// A list's items, or its records' fields of one name, are a column: its dates have one spelling, and a word among
  /// its numbers is a cell, so that an error can name it.
  private func settled(_ list: Container) -> [Value] {
    func fields(of item: Value) -> [(name: String, value: Value)] {
      item.record.map { zip($0.names, $0.values).map { ($0, $1) } } ?? [("", item)]
    }
    var numeric = Set<String>()
    var worded = Set<String>()
    var dated = Set<String>()
    for item in list.values {
      for (name, value) in fields(of: item) {
        if value.number != nil {
          numeric.insert(name)
        } else if value.string != nil {
          worded.insert(name)
        } else if value.isDate {
          dated.insert(name)
        }
      }
    }
    let mixed = worded.intersection(numeric.union(dated)).subtracting([""])
    guard !mixed.isEmpty || !dated.isEmpty else { return list.values }
    let spellings = Dictionary(
      uniqueKeysWithValues: dated.map { name in
        (
          name,
          DateSpelling(
            of: list.values.lazy.compactMap { ($0.record?[name] ?? ($0.cell == nil ? nil : $0))?.text },
            declared: options.dateOrder)
        )
      })
    return zip(list.values, list.lines).map { item, line in
      let values = fields(of: item).map { name, value -> Value in
        if value.isDate {
          return cell(value.text, Cell.Meaning(of: value.text, mark: nil, dates: spellings[name] ?? .none), line: line)
        }
        return value.string != nil && mixed.contains(name) ? cell(value.text, .text, line: line) : value
      }
      return item.record.map { .record($0.replacing(values)) } ?? values[0]
    }
  }

  private func cell(_ text: String, _ meaning: Cell.Meaning, line: Int) -> Value {
    .cell(Cell(text, meaning: meaning, in: file, line: line))
  }

  private func limit(_ limit: Limit, line: Int) -> Diagnostic {
    limit.passed(by: "the file", hint: "split it into several", at: SourceSpan(file: file, line: line, column: 1))
  }

  /// Python writes a missing number as `NaN`, and people leave a comma after the last item. The lines stay as they are.
  private static func withoutDialect(_ bytes: [UInt8]) -> [UInt8] {
    var plain = [UInt8]()
    var isInString = false
    var comma = Int?.none
    var index = 0
    plain.reserveCapacity(bytes.count)
    while index < bytes.count {
      let byte = bytes[index]
      index += 1
      if isInString, byte == UInt8(ascii: "\\"), index < bytes.count {
        plain += [byte, bytes[index]]
        index += 1
        continue
      }
      if byte == UInt8(ascii: "\"") { isInString.toggle() }
      if !isInString, byte == UInt8(ascii: "N"), bytes[index...].starts(with: "aN".utf8) {
        plain += "null".utf8
        index = index + 2
        comma = nil
        continue
      }
      if let comma, byte == UInt8(ascii: "]") || byte == UInt8(ascii: "}") { plain[comma] = 32 }
      if byte > 32 { comma = !isInString && byte == UInt8(ascii: ",") ? plain.count : nil }
      plain.append(byte)
    }
    return plain
  }
}
