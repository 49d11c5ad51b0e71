import FlipbookCore

extension ShaderParser {
  /// Parses from the `(` on. An error in the body is kept in the function, so that it fails only its callers.
  func function(_ head: VariableSyntax, template: [TemplateParameterSyntax], start: Int) throws -> FunctionSyntax {
    if head.name.last.arguments != nil { throw specialisation(at: head.name.span) }
    let function = FunctionSyntax(head)
    function.template = template
    if !template.isEmpty { templateNames.insert(head.name.text) }
    try expect("(")
    function.parameters = try parameters()
    function.head.qualifiers = head.qualifiers.subtracting(.constant).union(qualifiers())
    take("noexcept")
    if take("->") { function.head.type = try wholeType() }
    let attributes = tokens[start...position].flatMap(\.attributes)
    let keywords = head.qualifiers.contains(.stage) ? tokens[start..<position].map(\.text) : []
    function.role = FunctionSyntax.Role(heading: keywords + attributes)
    if take("=") {
      guard take("default") else { throw Diagnostic.unsupported("deleted functions", hint: "remove it", at: span) }
      if function.parameters.isEmpty { function.body = .success([]) }
      function.head.qualifiers.insert(.defaulted)
    }
    if take(";") { return function }
    if take(":") {
      repeat {
        let field = try word("the name of a field")
        function.initializers.append((field, take("(") ? try list(until: ")", assignment) : [try braces()]))
      } while take(",")
    }
    guard text == "{" else { throw expected("`{` or `;`") }
    let open = position
    do {
      function.body = .success(try block())
    } catch {
      function.body = .failure(Diagnostic(caught: error))
      if function.role.stage == nil { errors.append(Diagnostic(caught: error)) }
      skipDeclaration(from: open)
    }
    return function
  }

  func specialisation(at span: SourceSpan) -> Diagnostic {
    .unsupported("template specialisation", hint: "write an overload, or use `if constexpr`", at: span)
  }

  /// Parses from after the `(`.
  func parameters() throws -> [VariableSyntax] {
    if text == "void", peek().text == ")" { advance() }
    return try list(until: ")") {
      let leading = current.attributes
      let shared = qualifiers()
      var parameter = try declarator(of: baseType(), shared, mayBeUnnamed: true)
      parameter.attributes += leading
      if dialect == .metal, case .array(let element, _) = parameter.type, !parameter.qualifiers.contains(.reference) {
        parameter.type = .pointer(element)
        parameter.qualifiers.remove(.constant)
      }
      if take("=") { parameter.initial = try assignment() }
      return parameter
    }
  }

  /// A constructor, a destructor or a conversion, none of which starts with a type.
  func isAtSpecialMember(in context: Context) throws -> Bool {
    guard dialect == .metal else { return false }
    if case .record(let name) = context {
      return text == "operator" || text == "~" || (text == name && peek().text == "(")
    }
    return context == .file && peek().text == "::" && peek(2).text == text && peek(3).text == "("
  }

  func specialMember(_ shared: Qualifiers, template: [TemplateParameterSyntax], start: Int) throws -> FunctionSyntax {
    if text == "~" { throw Diagnostic.unsupported("destructors", hint: "remove it", at: span) }
    var head = VariableSyntax(
      name: NameSyntax(FunctionSyntax.conversionName, at: span), type: .named(NameSyntax("void", at: span)),
      qualifiers: shared)
    if take("operator") {
      head.type = try wholeType()
    } else {
      head.name = try name()
      head.name.last.text = FunctionSyntax.constructorName
    }
    return try function(head, template: template, start: start)
  }
}
