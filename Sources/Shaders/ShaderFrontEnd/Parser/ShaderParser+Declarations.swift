import FlipbookCore

extension ShaderParser {
  enum Context: Equatable {
    case file, function
    case record(String)
  }

  func declaration(in context: Context) throws -> [DeclarationSyntax] {
    let start = position
    if take(";") { return [] }
    if dialect == .glsl, take("precision") {
      _ = (qualifiers(), try baseType())
      return try ended([])
    }
    if dialect == .metal, let special = try specialDeclaration(in: context) { return special }
    let outerTypes = text == "template" ? typeNames : nil
    let template = try templateParameters()
    defer { if let outerTypes { typeNames.subtract(template.map(\.name).filter { !outerTypes.contains($0) }) } }
    if take("using") { return try using(template: template) }
    var shared = qualifiers()
    if try isAtSpecialMember(in: context) {
      return [.function(try specialMember(shared, template: template, start: start))]
    }
    var declarations: [DeclarationSyntax] = []
    let base =
      try definedType(template: template, isAliased: shared.contains(.alias), into: &declarations) ?? baseType()
    shared.formUnion(qualifiers())
    if take(";") { return declarations }
    repeat {
      var variable = try declarator(of: base, shared)
      variable.attributes += tokens[start].attributes
      if shared.contains(.alias) {
        typeNames.insert(variable.name.text)
        if variable.type.word != variable.name.text {
          declarations.append(.alias(variable.name.text, variable.type, template: []))
        }
      } else if try isAtParameters(in: context) {
        guard context != .function || !isAtDefinition else {
          throw Diagnostic.syntax(
            "a function cannot be defined inside another", hint: "is a `}` missing above?", at: variable.name.span)
        }
        return declarations + [.function(try function(variable, template: template, start: start))]
      } else {
        try refuseUnsupported(variable, template: template)
        variable.initial = try initializer(of: variable)
        if context == .function { typeNames.remove(variable.name.text) }
        declarations.append(.variable(variable))
      }
    } while take(",")
    return try ended(declarations)
  }

  private func refuseUnsupported(_ variable: VariableSyntax, template: [TemplateParameterSyntax]) throws {
    if text == ":" { throw Diagnostic.unsupported("bit fields", hint: "use a whole integer", at: span) }
    guard !template.isEmpty else { return }
    templateNames.insert(variable.name.text)
    throw Diagnostic.unsupported("variable templates", hint: "use a function template", at: variable.name.span)
  }

  private func ended(_ declarations: [DeclarationSyntax]) throws -> [DeclarationSyntax] {
    try expect(";")
    return declarations
  }

  private func specialDeclaration(in context: Context) throws -> [DeclarationSyntax]? {
    if text == "inline", peek().text == "namespace" {
      advance()
      let name = NameSyntax(peek().text, at: span)
      return try (specialDeclaration(in: context) ?? []) + [.usingNamespace(name)]
    }
    if take("namespace") {
      if take("{") { return try members(in: .file) }
      let name = try name()
      if take("=") { return try ended([.namespace(name.text, [.usingNamespace(self.name())])]) }
      try expect("{")
      let innermost = DeclarationSyntax.namespace(name.text, try members(in: .file))
      return [name.qualifiers.prefix(Limit.shaderDepth.most).reversed().reduce(innermost) { .namespace($1.text, [$0]) }]
    }
    if text == "extern", peek().kind == .quoted {
      let attributes = current.attributes
      advance(2)
      if take("{") { return try members(in: context) }
      let inner = try nested { try declaration(in: context) }
      for case .function(let function) in inner where attributes.contains("stitchable") { function.role = .stitchable }
      return inner
    }
    if take("static_assert") {
      try expect("(")
      let condition = try assignment()
      if take(",") { while current.kind == .quoted { advance() } }
      try expect(")")
      return try ended([.assertion(condition)])
    }
    guard ["public", "private", "protected"].contains(text), peek().text == ":" else { return nil }
    advance(2)
    return []
  }

  private func using(template: [TemplateParameterSyntax]) throws -> [DeclarationSyntax] {
    if take("namespace") { return try ended([.usingNamespace(name())]) }
    let name = try name()
    guard take("=") else { return try ended([.usingName(name)]) }
    typeNames.insert(name.text)
    if !template.isEmpty { templateNames.insert(name.text) }
    return try ended([.alias(name.text, wholeType(), template: template)])
  }

  private func templateParameters() throws -> [TemplateParameterSyntax] {
    guard dialect == .metal, take("template") else { return [] }
    try expect("<")
    return try list(until: ">") {
      let isType = (text == "typename" || text == "class") && peek(2).text != "<" && peek(2).text != "::"
      var constraint: TypeSyntax?
      if isType { advance() } else { constraint = try wholeType() }
      if text == "..." { throw Diagnostic.unsupported("variadic templates", hint: "write overloads", at: span) }
      let name = current.kind == .word ? try word().text : ""
      if isType { typeNames.insert(name) }
      return TemplateParameterSyntax(name: name, type: constraint, fallback: take("=") ? try templateArgument() : nil)
    }
  }

  func declarator(of base: TypeSyntax, _ shared: Qualifiers, mayBeUnnamed: Bool = false) throws -> VariableSyntax {
    var qualifiers = shared
    let type = try indirections(of: base, &qualifiers)
    var name = NameSyntax("", at: span)
    name.position = position
    if text == "(", peek().text == "*" || peek().text == "&" {
      if peek().text == "*", peek(4).text == "(" {
        throw Diagnostic.unsupported("function pointers", hint: "pass a lambda to a template instead", at: span)
      }
      let isPointer = peek().text == "*"
      advance(2)
      name = try word()
      try expect(")")
      let array = try dimensions(of: type)
      return isPointer
        ? VariableSyntax(name: name, type: .pointer(array), qualifiers: qualifiers.subtracting(.constant))
        : VariableSyntax(name: name, type: array, qualifiers: qualifiers.union(.reference))
    }
    if dialect == .metal, text == "operator" {
      name.last.text = try operatorName()
    } else if current.kind == .word || !mayBeUnnamed {
      name = try self.name()
    }
    let beforeDimensions = text == "[" ? current.attributes : []
    let whole = try dimensions(of: type)
    return VariableSyntax(
      name: name, type: whole, qualifiers: qualifiers, attributes: beforeDimensions + current.attributes)
  }

  func initializer(of variable: VariableSyntax) throws -> ShaderExpression? {
    if take("=") { return try assignment() }
    if text == "{" { return try braces() }
    guard take("(") else { return nil }
    let arguments = try list(until: ")", assignment)
    if variable.qualifiers.contains(.reference) || variable.type.word == "auto" { return arguments.first }
    return ShaderExpression(.construction(variable.type, arguments), at: variable.name.span)
  }

  private var isAtDefinition: Bool { tokens[position...].first { $0.text == ";" || $0.text == "{" }?.text == "{" }

  /// Tells `float f(float x)` from `float2 v(1, 2)` and `float2 v(float(n), 2)`.
  private func isAtParameters(in context: Context) throws -> Bool {
    guard text == "(" else { return false }
    if case .record = context { return true }
    let start = position
    defer { position = start }
    advance()
    if text == ")" || qualifier != nil || dialect == .glsl { return true }
    let isKnown = try isAtType()
    guard try attempt(baseType) != nil else { return false }
    return current.kind == .word || (isKnown && text != "(" && text != "{")
  }
}
