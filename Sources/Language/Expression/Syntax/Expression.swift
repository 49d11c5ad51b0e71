import FlipbookCore

/// A parsed expression. Ranges count code points of the text it came from.
struct Expression {
  indirect enum Kind {
    case number(Double, Unit)
    case string(String)
    case color(Color)
    case name(String)
    /// `.top`
    case choice(String)
    case list([Expression])
    case record([(name: String, value: Expression)])
    /// One with several `for` clauses is nested, and the outer ones join the lists that the inner ones give.
    case comprehension(Expression, variable: String, source: Expression, filter: Expression?, joins: Bool)
    case field(Expression, String)
    case index(Expression, Expression)
    /// `a.f(b)` is `f(a, b)`.
    case call(String, [Expression])
    case unary(String, Expression)
    case binary(String, Expression, Expression)
    case conditional(Expression, if: Expression, else: Expression)
  }

  enum Unit: String, CaseIterable {
    case plain = ""
    case percent = "%"
    case seconds = "s"
    case milliseconds = "ms"
    case frames = "f"
    case degrees = "deg"
    case radians = "rad"
    case turns = "turn"
  }

  var kind: Kind
  var range: Range<Int>

  var plainNumber: Double? {
    switch kind {
    case .number(let number, .plain): number
    case .number(let number, .percent): number / 100
    default: nil
    }
  }
}

extension Expression {
  /// The names that it reads, in source order.
  var names: [String] {
    switch kind {
    case .number, .string, .color, .choice: []
    case .name(let name): [name]
    case .list(let items), .call(_, let items): items.flatMap(\.names)
    case .record(let fields): fields.flatMap(\.value.names)
    case .comprehension(let item, let variable, let source, let filter, _):
      source.names + (item.names + (filter?.names ?? [])).filter { $0 != variable }
    case .field(let operand, _), .unary(_, let operand): operand.names
    case .index(let first, let second), .binary(_, let first, let second): first.names + second.names
    case .conditional(let first, let condition, let second): first.names + condition.names + second.names
    }
  }
}

struct SyntaxError: Error {
  var message: String
  var hint: String
  var range: Range<Int>
  var fix: (old: String, new: String)?
}
