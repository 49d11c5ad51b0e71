import FlipbookCore

extension ShaderParser {
  /// Parses the definition of a struct or an enum if one starts here, and returns the type that it defines.
  func definedType(template: [TemplateParameterSyntax], isAliased: Bool, into declarations: inout [DeclarationSyntax])
    throws
    -> TypeSyntax?
  {
    if text == "union" { throw Diagnostic.unsupported("unions", hint: "use a struct, or `as_type`", at: span) }
    guard text == "struct" || text == "enum" || (text == "class" && dialect == .metal) else { return nil }
    let isEnum = text == "enum"
    advance()
    let isScoped = isEnum && (take("class") || take("struct"))
    let isNamed = current.kind == .word
    var name = isNamed ? try word() : NameSyntax("(unnamed \(span.line):\(span.column))", at: span)
    typeNames.insert(name.text)
    if !template.isEmpty { templateNames.insert(name.text) }
    if text == "<" { throw specialisation(at: name.span) }
    take("final")
    var base: TypeSyntax?
    if take(":") {
      _ = take("public") || take("private") || take("protected")
      base = try baseType()
    }
    guard take("{") else { return .named(name) }
    if isEnum {
      let type = base ?? .named(NameSyntax("int", at: name.span))
      declarations += [.alias(name.text, type, template: []), .namespace(name.text, try enumerators(of: type))]
      if !isScoped { declarations.append(.usingNamespace(name)) }
    } else {
      let members = try members(in: .record(name.text))
      // `typedef struct {...} Name;` is how headers that Swift and Metal share declare one.
      if isAliased, !isNamed, current.kind == .word, peek().text == ";" { name = NameSyntax(text, at: span) }
      declarations.append(.record(RecordSyntax(name: name, template: template, base: base, members: members)))
    }
    return .named(name)
  }

  /// An enum is its integer type and a namespace of constants, each counted from the last that was given a value.
  private func enumerators(of type: TypeSyntax) throws -> [DeclarationSyntax] {
    var anchor: ShaderExpression.Kind = .integer(0, isUnsigned: false)
    var distance: UInt64 = 0
    return try list(until: "}") {
      let name = try word()
      let step = ShaderExpression(.integer(distance, isUnsigned: false), at: name.span)
      var value = ShaderExpression(.binary("+", ShaderExpression(anchor, at: name.span), step), at: name.span)
      if take("=") {
        value = try assignment()
        anchor = .name(name)
        distance = 0
      }
      distance += 1
      return .variable(VariableSyntax(name: name, type: type, qualifiers: [.constant, .static], initial: value))
    }
  }
}
