import FlipbookCore

extension Term {
  package static func list(_ items: [Term], at span: SourceSpan) -> Term {
    Term(.list(ValueType(unifying: items.map(\.type))), at: span, of: items) { try SizeBudget.checking(.list($0)) }
  }

  package static func record(_ fields: [(name: String, value: Term)], at span: SourceSpan) -> Term {
    let names = fields.map(\.name)
    let types = Dictionary(fields.map { ($0.name, $0.value.type) }) { first, _ in first }
    // Records of records can double a type with each name, and comparing two would then never end.
    var room = 1000
    let isPlain = types.values.allSatisfy { $0.nestsRecords(within: &room) }
    return Term(.record(isPlain ? types : [:]), at: span, of: fields.map(\.value)) {
      try SizeBudget.checking(.record(Record(names: names, values: $0)))
    }
  }

  package func asText() -> Term {
    type == .string ? self : map(.string) { try Value.text(joining: [$0]) }
  }

  func field(_ name: String, at span: SourceSpan) throws -> Term {
    let known = type == .any || type == .record([:]) ? nil : type.fields
    // A data file's fields answer to other spellings too; whether this is one shows when the record is read.
    let spelling =
      known?[name] != nil ? name : known?.keys.sorted().first { Header.key(of: $0) == Header.key(of: name) }
    if let known, spelling == nil {
      throw Self.missing(name, in: type, having: known.keys.sorted()).located(at: span)
    }
    return Term(known?[spelling ?? name] ?? .any, at: span, inputs: [self]) { scope, evaluation in
      let value = try self.value(in: scope, evaluation)
      if value.string != nil || value.cell != nil { try evaluation.spend(value.weight) }
      switch (value, name) {
      case (.record(let record), _): if let field = record[name] { return field }
      case (.point(let point), "x"), (.point(let point), "width"): return .number(point.x)
      case (.point(let point), "y"), (.point(let point), "height"): return .number(point.y)
      case (.list(let items), "count"): return .number(Double(items.count))
      case (.string(let text), "count"): return .number(Double(text.count))
      case (.cell(let cell), "count"): return .number(Double(cell.text.count))
      case (.list(let items), "x") where items.count == 2: return items[0]
      case (.list(let items), "y") where items.count == 2: return items[1]
      default: break
      }
      throw Self.missing(name, in: value.type, having: value.record?.names ?? [])
    }
  }

  package func item(at index: Term, span: SourceSpan) throws -> Term {
    if case .record(let fields) = type {
      let key = try index.converted(to: .string, in: .light)
      let known = key.constant?.string.flatMap { fields[$0] }
      return Term(known ?? ValueType(unifying: Array(fields.values)), at: span, of: [self, key], walks: false) {
        values in
        if let field = values[0].record?[values[1].text] { return field }
        throw Self.missing(values[1].text, in: values[0].type, having: values[0].record?.names ?? [])
      }
    }
    if type == .any, index.type == .string {
      return try converted(to: .record([:]), in: .light).item(at: index, span: span)
    }
    let list = try converted(to: type == .point ? .list(.number) : .list(.any), in: .light)
    let inputs = [list, try index.converted(to: .number, in: .light)]
    return Term(list.type.itemType ?? .any, at: span, of: inputs, walks: false) { values in
      let items = values[0].list ?? []
      let position = values[1].number ?? 0
      if let whole = Int(exactly: position), items.indices.contains(whole) { return items[whole] }
      throw Diagnostic(
        rule: "bad-index", "a list of \(items.count) has no item at index \(position.plainText)",
        hint: "indices are whole numbers from 0 to `count(list) - 1`; `floor`, `clamp` and `%` keep one in range")
    }
  }

  static func missing(_ name: String, in type: ValueType, having names: [String]) -> Diagnostic {
    Diagnostic(
      rule: "unknown-field", "\(type.noun) has no field `\(name)` here",
      hint: spellingHint(for: name, in: names, otherwise: "only records and points have fields"))
  }
}

extension ValueType {
  var fields: [String: ValueType] {
    switch self {
    case .record(let fields): fields
    case .point: ["x": .number, "y": .number, "width": .number, "height": .number]
    case .list(let item):
      ["count": .number].merging(item.mayConvert(to: .number) ? ["x": item, "y": item] : [:]) { $1 }
    case .string: ["count": .number]
    default: [:]
    }
  }

  fileprivate func nestsRecords(within room: inout Int) -> Bool {
    guard case .record(let fields) = self else { return itemType?.nestsRecords(within: &room) ?? true }
    room -= 1
    return room >= 0 && fields.values.allSatisfy { $0.nestsRecords(within: &room) }
  }
}

extension Value {
  static func text(joining pieces: [Value], separator: String = "") throws(Diagnostic) -> Value {
    if let broken = pieces.first(where: { !$0.isFinite }) {
      throw Diagnostic(rule: "not-finite", "this gives \(broken.text)", hint: "look for a division by zero")
    }
    let texts = pieces.map(\.text)
    guard texts.reduce(0, { $0 + $1.utf8.count + separator.utf8.count }) <= Limit.textBytes.most else {
      throw Limit.textBytes.passed(by: "the text", hint: "make it shorter")
    }
    return .string(texts.joined(separator: separator))
  }

  static func list(checkingLength count: Int, _ items: () -> [Value]) throws -> Value {
    guard count <= Limit.listItems.most else {
      throw Limit.listItems.passed(by: "the list", hint: "use a shorter one")
    }
    return .list(items())
  }
}
