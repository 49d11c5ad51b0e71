import FlipbookCore

extension ShaderParser {

  private static let precedences: [String: Int] = [
    "||": 1, "^^": 2, "&&": 3, "|": 4, "^": 5, "&": 6, "==": 7, "!=": 7, "<": 8, ">": 8, "<=": 8, ">=": 8, "<<": 9,
    ">>": 9, "+": 10, "-": 10, "*": 11, "/": 11, "%": 11,
  ]
  private static let assignments: Set<String> = ["=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="]
  private static let prefixes: Set<String> = ["+", "-", "!", "~", "++", "--", "*", "&"]
  private static let casts: Set<String> = ["static_cast", "reinterpret_cast", "const_cast", "as_type"]

  func expression() throws -> ShaderExpression {
    let first = try assignment()
    guard case let comma = span, take(",") else { return first }
    return ShaderExpression(.binary(",", first, try nested(expression)), at: comma)
  }

  func assignment() throws -> ShaderExpression {
    try nested {
      let left = try binary(above: 0)
      let symbol = current
      if take("?") {
        let yes = try expression()
        try expect(":")
        return ShaderExpression(.conditional(left, yes, try assignment()), at: symbol.span)
      }
      guard Self.assignments.contains(symbol.text) else { return left }
      advance()
      let operation = symbol.text == "=" ? nil : String(symbol.text.dropLast())
      return ShaderExpression(.assignment(operation, left, try assignment()), at: symbol.span)
    }
  }

  /// Among the arguments of a template, a `>` ends the expression.
  func binary(above floor: Int, endingAtAngle: Bool = false) throws -> ShaderExpression {
    var left = try unary()
    return try nested {
      while true {
        let isShift = text == ">" && peek().text == ">" && peek().span == span
        let symbol = isShift ? ">>" : text
        let place = span
        guard let precedence = Self.precedences[symbol], precedence > floor, !endingAtAngle || text != ">" else {
          return left
        }
        advance(isShift ? 2 : 1)
        try deepen()
        left = ShaderExpression(
          .binary(symbol, left, try binary(above: precedence, endingAtAngle: endingAtAngle)), at: place)
      }
    }
  }

  private func unary() throws -> ShaderExpression {
    let first = current
    if Self.prefixes.contains(first.text) {
      advance()
      return ShaderExpression(.prefix(first.text, try nested(unary)), at: first.span)
    }
    if take("sizeof") { return ShaderExpression(.size(try bracketedType() ?? .typeOf(nested(unary))), at: first.span) }
    if dialect == .metal, let type = try bracketedType() {
      guard text == "{" else { return ShaderExpression(.construction(type, [try nested(unary)]), at: first.span) }
      return try nested { try suffixes(of: ShaderExpression(.construction(type, [braces()]), at: first.span)) }
    }
    let operand = try primary()
    return try nested { try suffixes(of: operand) }
  }

  private func bracketedType() throws -> TypeSyntax? {
    guard text == "(", peek().kind == .word else { return nil }
    return try attempt {
      advance()
      guard try isAtType() else { return nil }
      let type = try wholeType()
      return take(")") ? type : nil
    }
  }

  private func suffixes(of operand: ShaderExpression) throws -> ShaderExpression {
    var result = operand
    while true {
      let symbol = current
      if take("(") {
        result = ShaderExpression(.call(result, try list(until: ")", assignment)), at: result.span)
      } else if take("[") {
        result = ShaderExpression(.element(result, try expression()), at: symbol.span)
        try expect("]")
      } else if take(".") || take("->") {
        if symbol.text == "->" { result = ShaderExpression(.prefix("*", result), at: symbol.span) }
        take("template")
        var member = try word("the name of a member")
        member.last.arguments = try templateArguments(of: member.text)
        result = ShaderExpression(.member(result, member), at: member.span)
      } else if take("++") || take("--") {
        result = ShaderExpression(.postfix(symbol.text, result), at: symbol.span)
      } else {
        return result
      }
      try deepen()
    }
  }

  private func primary() throws -> ShaderExpression {
    let first = current
    return ShaderExpression(try primaryKind(), at: first.span)
  }

  private func primaryKind() throws -> ShaderExpression.Kind {
    let first = current
    if first.kind == .number || first.kind == .quoted {
      advance()
      return try Literal.parse(first, dialect: dialect)
    }
    if take("true") || take("false") { return .boolean(first.text == "true") }
    if take("(") {
      let inner = try expression()
      try expect(")")
      return inner.kind
    }
    if text == "{" { return try braces().kind }
    if dialect == .metal, text == "[" { return try lambda() }
    guard (first.kind == .word && !Self.keywords.contains(text)) || text == "::" else { throw expected("a value") }
    if dialect == .glsl, isType(text), peek().text == "[" {
      let type = try baseType()
      try expect("(")
      return .construction(type, try list(until: ")", assignment))
    }
    var name = try name()
    if dialect == .metal, Self.casts.contains(name.text), take("<") {
      let type = try wholeType()
      try expect(">")
      try expect("(")
      let operand = try expression()
      try expect(")")
      return name.text == "as_type" ? .reinterpretation(type, operand) : .construction(type, [operand])
    }
    if dialect == .metal, name.text == "unsigned" { name.last.text = "uint" }
    return text == "{" && isType(name) ? .construction(.named(name), [try braces()]) : .name(name)
  }

  func braces() throws -> ShaderExpression {
    let start = span
    try expect("{")
    let items = try list(until: "}") { () -> (label: String?, value: ShaderExpression) in
      guard take(".") else { return (nil, try assignment()) }
      let label = try word("the name of a field").text
      if text != "{" { try expect("=") }
      return (label, try assignment())
    }
    return ShaderExpression(.list(items), at: start)
  }

  private func lambda() throws -> ShaderExpression.Kind {
    let start = span
    try expect("[")
    var copiesAll = false
    var copied = Set<String>()
    var shared = Set<String>()
    _ = try list(until: "]") {
      if take("=") {
        copiesAll = true
      } else if take("&") {
        if current.kind == .word { shared.insert(try word().text) }
      } else {
        copied.insert(try word().text)
      }
    }
    let result = TypeSyntax.named(NameSyntax("auto", at: start))
    let function = FunctionSyntax(VariableSyntax(name: NameSyntax("lambda", at: start), type: result, qualifiers: []))
    if take("(") { function.parameters = try parameters() }
    if text == "mutable" {
      throw Diagnostic.unsupported("mutable lambdas", hint: "capture the variable by reference", at: span)
    }
    if take("->") { function.head.type = try wholeType() }
    function.body = .success(try block())
    return .lambda(function, copies: copiesAll ? .allBut(shared) : .only(copied))
  }
}
