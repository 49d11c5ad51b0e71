import FlipbookCore

/// Lists share their storage, so a few steps can build a value that would take for ever to walk or print.
struct SizeBudget {
  private var parts: Int = 0

  static func checking(_ value: Value) throws(Diagnostic) -> Value {
    var budget = SizeBudget()
    return try budget.admit(value)
  }

  mutating func admit(_ value: Value) throws(Diagnostic) -> Value {
    try count(value, depth: 0)
    return value
  }

  private mutating func count(_ value: Value, depth: Int) throws(Diagnostic) {
    parts += 1 + (value.string?.utf8.count ?? 0) / 16
    guard parts <= Limit.valueParts.most, depth <= Limit.valueDepth.most else {
      let limit: Limit = depth > Limit.valueDepth.most ? .valueDepth : .valueParts
      throw limit.passed(by: "the value", hint: "nest fewer, or shorter, lists")
    }
    if let record = value.record, record.storedValues == nil { parts += record.names.count }
    guard let inner = value.list ?? value.record?.storedValues else { return }
    for part in inner { try count(part, depth: depth + 1) }
  }
}

extension Value {
  /// The steps that it takes to go through it.
  package var weight: Int {
    switch self {
    case .string(let text): text.utf8.count / 4
    case .cell(let cell): cell.text.utf8.count / 4
    case .list(let items): items.reduce(0) { $0 + 2 + $1.weight }
    case .record(let record): record.storedValues?.reduce(4) { $0 + 1 + $1.weight } ?? 4 + record.names.count
    case .none, .number, .bool, .color, .point, .date, .opaque: 0
    }
  }
}
