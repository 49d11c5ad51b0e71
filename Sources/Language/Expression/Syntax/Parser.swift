import FlipbookCore

/// Recursive descent, with Python's precedence.
struct Parser {
  enum TextPart {
    case literal(String)
    case hole(Expression)
  }

  private static let comparisons: [String] = ["==", "!=", "<", "<=", ">", ">=", "in", "not"]

  private var lexer: Lexer
  private var token: Token
  private var previousEnd: Int
  private var depth: Int = 0
  private var chainCount: Int = 0

  static func parse(_ text: String) throws(SyntaxError) -> Expression {
    var parser = try Parser(Array(text.unicodeScalars), from: 0)
    let expression = try parser.expression()
    guard parser.token.kind == .end else { throw parser.unexpected("an operator") }
    return expression
  }

  /// Splits text at its `${}` holes.
  static func parse(template text: String) throws(SyntaxError) -> [TextPart] {
    let scalars = Array(text.unicodeScalars)
    var parts = [TextPart]()
    var literal = [Unicode.Scalar]()
    var index = 0
    while index < scalars.count {
      if scalars[index...].starts(with: ["$", "$", "{"]) {
        literal += ["$", "{"]
        index += 3
      } else if scalars[index...].starts(with: ["$", "{"]) {
        var parser = try Parser(scalars, from: index + 2)
        if !literal.isEmpty { parts.append(.literal(String(scalars: literal))) }
        parts.append(.hole(try parser.expression()))
        guard parser.token.kind == .symbol("}") else { throw parser.unexpected("`}`") }
        literal = []
        index = parser.token.range.upperBound
      } else {
        literal.append(scalars[index])
        index += 1
      }
    }
    return parts + (literal.isEmpty ? [] : [.literal(String(scalars: literal))])
  }

  private init(_ scalars: [Unicode.Scalar], from position: Int) throws(SyntaxError) {
    lexer = Lexer(scalars: scalars, position: position)
    token = try lexer.next()
    previousEnd = position
  }

  private mutating func expression() throws(SyntaxError) -> Expression {
    let outerDepth = try deepen()
    defer { depth = outerDepth }
    let value = try disjunction()
    guard try take("if") else { return value }
    let condition = try disjunction()
    try expect("else")
    return node(.conditional(value, if: condition, else: try expression()), from: value.range)
  }

  private mutating func disjunction() throws(SyntaxError) -> Expression {
    try chain(["or"]) { (parser: inout Parser) throws(SyntaxError) in
      try parser.chain(["and"]) { (parser: inout Parser) throws(SyntaxError) in try parser.comparison() }
    }
  }

  /// `a < b < c` means `a < b and b < c`.
  private mutating func comparison() throws(SyntaxError) -> Expression {
    let start = token.range
    let outerDepth = try deepen()
    defer { depth = outerDepth }
    if try take("not") { return node(.unary("not", try comparison()), from: start) }
    var left = try sum()
    var result = Expression?.none
    var leftHoldsChain = false
    while let name = try take(oneOf: Self.comparisons) {
      _ = try deepen()
      if name == "not" { try expect("in") }
      // A middle operand stands in the tree twice, so chains within chains would double at each level.
      guard !leftHoldsChain else {
        throw SyntaxError(
          message: "a chain of comparisons holds another", hint: "join the comparisons with `and`", range: left.range)
      }
      if result != nil { chainCount += 1 }
      let chainsBefore = chainCount
      let right = try sum()
      leftHoldsChain = chainCount > chainsBefore
      var link = node(.binary(name == "not" ? "in" : name, left, right), from: left.range)
      if name == "not" { link = node(.unary("not", link), from: left.range) }
      result = result.map { node(.binary("and", $0, link), from: start) } ?? link
      left = right
    }
    return result ?? left
  }

  private mutating func sum() throws(SyntaxError) -> Expression {
    try chain(["+", "-"]) { (parser: inout Parser) throws(SyntaxError) in
      try parser.chain(["*", "/", "%"]) { (parser: inout Parser) throws(SyntaxError) in try parser.postfix() }
    }
  }

  private mutating func chain(_ names: [String], of operand: (inout Parser) throws(SyntaxError) -> Expression)
    throws(SyntaxError) -> Expression
  {
    let outerDepth = depth
    defer { depth = outerDepth }
    var left = try operand(&self)
    while let name = try take(oneOf: names) {
      _ = try deepen()
      left = node(.binary(name, left, try operand(&self)), from: left.range)
    }
    return left
  }

  private mutating func postfix() throws(SyntaxError) -> Expression {
    let start = token.range
    let outerDepth = depth
    defer { depth = outerDepth }
    if let sign = try take(oneOf: ["-", "+"]) {
      _ = try deepen()
      return node(.unary(sign, try postfix()), from: start)
    }
    var value = try primary()
    while let opener = try take(oneOf: [".", "["]) {
      _ = try deepen()
      if opener == "[" {
        value = node(.index(value, try enclosed(until: "]")), from: start)
      } else {
        let field = try name()
        value = node(
          try take("(") ? .call(field, [value] + (try items(until: ")"))) : .field(value, field), from: start)
      }
    }
    return value
  }

  private mutating func primary() throws(SyntaxError) -> Expression {
    let first = token
    let kind: Expression.Kind
    switch first.kind {
    case .number(let number, let unit): kind = try consuming(.number(number, unit))
    case .string(let text): kind = try consuming(.string(text))
    case .color(let color): kind = try consuming(.color(color))
    case .name(let name):
      try advance()
      kind = try take("(") ? .call(name, try items(until: ")")) : .name(name)
    default:
      switch try take(oneOf: ["(", "${", "[", "{", "."]) {
      case "(": kind = try enclosed(until: ")").kind
      case "${": return try enclosed(until: "}")
      case "[": kind = try list()
      case "{": kind = try record()
      case ".": kind = .choice(try name())
      default: throw unexpected("a value")
      }
    }
    return node(kind, from: first.range)
  }

  private mutating func list() throws(SyntaxError) -> Expression.Kind {
    if try take("]") { return .list([]) }
    let first = try expression()
    guard try take("for") else {
      if token.kind != .symbol("]") { try expect(",") }
      return .list([first] + (try items(until: "]")))
    }
    return try clauses(giving: first)
  }

  private mutating func clauses(giving item: Expression) throws(SyntaxError) -> Expression.Kind {
    var clauses: [(variable: String, source: Expression, filter: Expression?)] = []
    repeat {
      let variable = try name()
      try expect("in")
      clauses.append((variable, try disjunction(), try take("if") ? try disjunction() : nil))
      if clauses.count == Limit.expressionDepth.most { break }
    } while try take("for")
    try expect("]")
    return clauses.reversed().enumerated().reduce(item) { inner, next in
      let (variable, source, filter) = next.element
      return Expression(
        kind: .comprehension(inner, variable: variable, source: source, filter: filter, joins: next.offset > 0),
        range: item.range)
    }.kind
  }

  private mutating func record() throws(SyntaxError) -> Expression.Kind {
    var fields: [(name: String, value: Expression)] = []
    while try !take("}") {
      let range = token.range
      let field = try name()
      if fields.contains(where: { $0.name == field }) {
        throw SyntaxError(message: "the field `\(field)` is repeated", hint: "keep one", range: range)
      }
      try expect(":")
      fields.append((field, try expression()))
      if token.kind != .symbol("}") { try expect(",") }
    }
    return .record(fields)
  }

  private mutating func items(until closer: String) throws(SyntaxError) -> [Expression] {
    var items: [Expression] = []
    while try !take(closer) {
      items.append(try expression())
      if token.kind != .symbol(closer), try !take(",") { throw unexpected("`,` or `\(closer)`") }
    }
    return items
  }

  private mutating func enclosed(until closer: String) throws(SyntaxError) -> Expression {
    let inner = try expression()
    try expect(closer)
    return inner
  }

  private mutating func name() throws(SyntaxError) -> String {
    guard case .name(let name) = token.kind else { throw unexpected("a name") }
    try advance()
    return name
  }

  private mutating func consuming(_ kind: Expression.Kind) throws(SyntaxError) -> Expression.Kind {
    try advance()
    return kind
  }

  private mutating func advance() throws(SyntaxError) {
    previousEnd = token.range.upperBound
    token = try lexer.next()
  }

  private mutating func take(oneOf symbols: [String]) throws(SyntaxError) -> String? {
    guard case .symbol(let symbol) = token.kind, symbols.contains(symbol) else { return nil }
    try advance()
    return symbol
  }

  private mutating func take(_ symbol: String) throws(SyntaxError) -> Bool {
    guard token.kind == .symbol(symbol) else { return false }
    try advance()
    return true
  }

  private mutating func expect(_ symbol: String) throws(SyntaxError) {
    guard try take(symbol) else { throw unexpected("`\(symbol)`") }
  }

  /// Returns the depth before. Chained operators count too, since they nest in the tree.
  private mutating func deepen() throws(SyntaxError) -> Int {
    depth += 1
    guard depth > Limit.expressionDepth.most else { return depth - 1 }
    throw SyntaxError(
      message: "the expression passes the limit of \(Limit.expressionDepth)", hint: "name its parts with `let`",
      range: token.range)
  }

  private func node(_ kind: Expression.Kind, from start: Range<Int>) -> Expression {
    Expression(kind: kind, range: start.lowerBound..<previousEnd)
  }

  private func unexpected(_ expected: String) -> SyntaxError {
    let found = token.kind == .end ? "the end" : "`\(String(scalars: lexer.scalars[token.range]))`"
    let hint =
      switch token.kind {
      case .end: "the expression is unfinished; inside `{}` or `[]`, one that holds a comma needs quotes"
      case .symbol(","): "decimals are written with a point, and a point as `[x, y]`"
      case .symbol(":"): "`1:30` is a time only as the whole value of a time; write a ratio as `16 / 9`"
      case .name: "a unit touches its number, as in `2s`; text in an expression needs quotes: 'like this'"
      default: "check the operators and brackets before it"
      }
    return SyntaxError(message: "expected \(expected), found \(found)", hint: hint, range: token.range)
  }
}
