import FlipbookCore

extension ShaderParser {
  private static let declarationWords: Set<String> = [
    "struct", "class", "enum", "using", "namespace", "static_assert", "decltype", "union",
  ]

  func block() throws -> [StatementSyntax] {
    let open = span
    try expect("{")
    let outerTypes = typeNames
    defer { typeNames = outerTypes }
    var statements: [StatementSyntax] = []
    while !take("}") {
      guard !isAtEnd, !isAtEntryPoint else {
        throw Diagnostic.syntax("this `{` is never closed", hint: "add the missing `}`", at: open)
      }
      statements.append(try statement())
    }
    return statements
  }

  private func statement() throws -> StatementSyntax {
    let start = span
    return StatementSyntax(kind: try nested(statementKind), span: start)
  }

  private func statementKind() throws -> StatementSyntax.Kind {
    let start = span
    if text == "{" { return .block(try block()) }
    if take("if") { return try branch() }
    if take("for") { return try forLoop(at: start) }
    if take("switch") { return try selection() }
    if take("while") { return .loop(while: try bracketed(), step: nil, try statement(), testsFirst: true) }
    if take("do") {
      let body = try statement()
      try expect("while")
      return try ended(.loop(while: bracketed(), step: nil, body, testsFirst: false))
    }
    if take("return") { return try ended(.return(text == ";" ? nil : expression())) }
    if take("break") { return try ended(.break) }
    if take("continue") { return try ended(.continue) }
    if text == "goto" { throw Diagnostic.syntax("shaders have no `goto`", hint: "use a loop or `return`", at: span) }
    return try simpleStatement()
  }

  private func simpleStatement() throws -> StatementSyntax.Kind {
    if take(";") { return .block([]) }
    if text == "auto" || peek().text == "auto",
      (1...3).contains(where: { peek($0).text == "[" && ["auto", "&"].contains(peek($0 - 1).text) })
    {
      throw Diagnostic.unsupported("structured bindings", hint: "name the struct, and read its fields", at: span)
    }
    return try isAtDeclaration() ? .declarations(declaration(in: .function)) : ended(.expression(expression()))
  }

  private func ended(_ kind: StatementSyntax.Kind) throws -> StatementSyntax.Kind {
    try expect(";")
    return kind
  }

  private func bracketed() throws -> ShaderExpression {
    try expect("(")
    let inner = try expression()
    try expect(")")
    return inner
  }

  /// Two names in a row can only be a declaration, even if the first is no type that we know.
  private func isAtDeclaration() throws -> Bool {
    if qualifier != nil || (Self.declarationWords.contains(text) && peek().text != "=") { return true }
    guard current.kind == .word || text == "::" else { return false }
    let start = position
    let line = span.line
    defer { position = start }
    let isKnown = try isAtType()
    guard try attempt(baseType) != nil else { return false }
    if current.kind == .word { return isKnown || span.line == line }
    if isKnown, text == "(", ["*", "&"].contains(peek().text), peek(3).text == ")" {
      return peek(4).text == "(" || peek(4).text == "["
    }
    return isKnown && (text == "*" || text == "&" || text == "&&")
  }

  private func branch() throws -> StatementSyntax.Kind {
    let isConstant = take("constexpr")
    try expect("(")
    let start = span
    var setup: StatementSyntax.Kind?
    var declared: ShaderExpression?
    if try isAtDeclaration() {
      let shared = qualifiers()
      var variable = try declarator(of: baseType(), shared)
      variable.initial = try initializer(of: variable)
      setup = .declarations([.variable(variable)])
      if !take(";") { declared = ShaderExpression(.name(variable.name), at: variable.name.span) }
    }
    let condition = try declared ?? expression()
    try expect(")")
    let kind = StatementSyntax.Kind.branch(
      condition, try statement(), else: take("else") ? try statement() : nil, isConstant: isConstant)
    return setup.map { .block([$0, kind].map { StatementSyntax(kind: $0, span: start) }) } ?? kind
  }

  private func forLoop(at start: SourceSpan) throws -> StatementSyntax.Kind {
    try expect("(")
    let item = try attempt { () -> VariableSyntax? in
      let shared = qualifiers()
      let variable = try declarator(of: baseType(), shared)
      return take(":") ? variable : nil
    }
    if let item {
      let range = try expression()
      try expect(")")
      return .each(item, in: range, try statement())
    }
    let setup = try simpleStatement()
    let condition = text == ";" ? nil : try expression()
    try expect(";")
    let step = text == ")" ? nil : try expression()
    try expect(")")
    let loop = StatementSyntax.Kind.loop(while: condition, step: step, try statement(), testsFirst: true)
    return .block([setup, loop].map { StatementSyntax(kind: $0, span: start) })
  }

  private func selection() throws -> StatementSyntax.Kind {
    let subject = try bracketed()
    try expect("{")
    var cases: [StatementSyntax.Case] = []
    while !take("}") {
      if take("case") {
        cases.append(StatementSyntax.Case(label: try assignment()))
        try expect(":")
      } else if take("default") {
        cases.append(StatementSyntax.Case(label: nil))
        try expect(":")
      } else {
        guard !cases.isEmpty else { throw expected("`case` or `default`") }
        cases[cases.count - 1].body.append(try statement())
      }
    }
    return .selection(subject, cases)
  }
}
