import FlipbookCore

/// The arithmetic of `#if`: 64-bit integers, in which a name that is no macro is 0.
enum Condition {
  static func holds(_ tokens: [ShaderToken], at span: SourceSpan) throws -> Bool {
    let numbers = tokens.map {
      $0.kind == .word ? ShaderToken(kind: .number, text: $0.text == "true" ? "1" : "0", span: $0.span) : $0
    }
    let parser = ShaderParser(numbers, dialect: .metal, endingAt: span, called: "the end of the line")
    let condition = try parser.expression()
    guard parser.isAtEnd else { throw parser.expected("an operator") }
    return try value(of: condition) != 0
  }

  private static func value(of expression: ShaderExpression) throws -> Int {
    switch expression.kind {
    case .integer(let value, _): return Int(truncatingIfNeeded: value)
    case .prefix("!", let operand): return try value(of: operand) == 0 ? 1 : 0
    case .prefix("-", let operand): return try 0 &- value(of: operand)
    case .prefix("+", let operand): return try value(of: operand)
    case .prefix("~", let operand): return try ~value(of: operand)
    case .conditional(let test, let yes, let no): return try value(of: value(of: test) != 0 ? yes : no)
    case .binary(let symbol, let left, let right):
      if let result = try apply(symbol, value(of: left), value(of: right)) { return result }
    default: break
    }
    throw Diagnostic.syntax(
      "`#if` works only on whole numbers", hint: "use an ordinary `if` for this", at: expression.span)
  }

  private static func apply(_ symbol: String, _ a: Int, _ b: Int) -> Int? {
    switch symbol {
    case "+": a &+ b
    case "-": a &- b
    case "*": a &* b
    case "/": b == 0 ? 0 : a.dividedReportingOverflow(by: b).partialValue
    case "%": b == 0 ? 0 : a.remainderReportingOverflow(dividingBy: b).partialValue
    case "<<": a &<< b
    case ">>": a &>> b
    case "&": a & b
    case "|": a | b
    case "^": a ^ b
    case "&&": a != 0 && b != 0 ? 1 : 0
    case "||": a != 0 || b != 0 ? 1 : 0
    default:
      ["<": a < b, ">": a > b, "<=": a <= b, ">=": a >= b, "==": a == b, "!=": a != b][symbol].map { $0 ? 1 : 0 }
    }
  }
}
