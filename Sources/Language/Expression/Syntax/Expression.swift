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
    case comprehension(Expression, variable: String, source: Expression, filter: Expression?)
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

struct SyntaxFault: Error {
  var message: String
  var hint: String
  var range: Range<Int>
}
