import FlipbookCore

/// Lists share their storage, so a few steps can build a value that would take for ever to walk or print.
struct SizeBudget {
  private static let maximumParts: Int = 5_000_000
  private static let maximumDepth: Int = 256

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
    guard parts <= Self.maximumParts, depth <= Self.maximumDepth else {
      let limit = depth > Self.maximumDepth ? "\(Self.maximumDepth) levels" : "\(Self.maximumParts) parts"
      throw Diagnostic(rule: "limit", "the value passes the limit of \(limit)", hint: "nest fewer, or shorter, lists")
    }
    guard let inner = value.list ?? value.record?.values else { return }
    for part in inner { try count(part, depth: depth + 1) }
  }
}
