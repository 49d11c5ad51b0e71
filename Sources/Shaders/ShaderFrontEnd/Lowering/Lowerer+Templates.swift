import FlipbookCore

extension Lowerer {
  func templateArgument(_ syntax: TemplateArgumentSyntax) throws -> Entity {
    switch syntax {
    case .type(let type): return .type(try resolve(type))
    case .value(let expression): return .number(try constantInteger(expression, for: "a template's argument"))
    }
  }

  func spelled(_ arguments: [Entity]) -> String {
    arguments.map { if case .type(let type) = $0 { type.name(in: dialect) } else { String($0.integer ?? 0) } }
      .joined(separator: ", ")
  }

  /// A scope in which a template's parameters stand for its arguments, or `nil` if one has none.
  func bind(
    _ template: [TemplateParameterSyntax], to explicit: [Entity], deduced: [String: Entity] = [:], in home: ShaderScope
  ) throws -> ShaderScope? {
    guard explicit.count <= template.count else { return nil }
    let bindings = ShaderScope(in: home)
    bindings.isPrivate = home.isPrivate || !template.isEmpty
    for (number, parameter) in template.enumerated() {
      let given = number < explicit.count ? explicit[number] : deduced[parameter.name]
      guard let argument = try given ?? within(bindings, { try parameter.fallback.map(templateArgument) }) else {
        return nil
      }
      let type = try within(bindings) { try parameter.type.map { try resolve($0) } }
      guard argument.isValue == (type != nil) else { return nil }
      bindings.add(argument.integer.map { .number($0, type?.numeric?.scalar ?? .int) } ?? argument, as: parameter.name)
    }
    return bindings
  }

  func instantiate(_ template: [TemplateParameterSyntax], of name: NameSyntax.Part, in home: ShaderScope) throws
    -> ShaderScope
  {
    if let bindings = try bind(template, to: (name.arguments ?? []).map(templateArgument), in: home) { return bindings }
    throw typeError(
      "`\(name.text)` takes \(counted(template.count, "template argument"))",
      hint: "it is declared as `\(name.text)<\(template.map(\.name).joined(separator: ", "))>`")
  }

  /// Notes what the names in a parameter's type must be for it to fit an argument. The first answer stands, unless
  /// it is a scalar and a later one a vector.
  func deduce(_ syntax: TypeSyntax, from type: ShaderType, into found: inout [String: Entity]) {
    func number(_ value: Int) -> Entity { .number(value) }
    switch (syntax, type) {
    case (_, .list): break
    case (.named(let name), _) where name.isPlain:
      if case .type(let known) = found[name.text], known.numeric?.isScalar != true || type.numeric?.isVector != true {
        return
      }
      found[name.text] = .type(type)
    case (.pointer(let target), .pointer(let actual)), (.pointer(let target), .array(let actual, _)):
      deduce(target, from: actual, into: &found)
    case (.array(let element, let count), .array(let actual, let length)):
      deduce(element, from: actual, into: &found)
      if case .name(let name) = count?.kind { found[name.text] = number(length) }
    case (.named(let name), _):
      let actual: [Entity] =
        switch type {
        case .array(let element, let count): [.type(element), number(count)]
        case .numeric(let type):
          [.type(.of(type.scalar))] + (type.isMatrix ? [type.columns, type.rows] : [type.rows]).map(number)
        case .texture(let scalar): [.type(.of(scalar))]
        default: type.record?.templateArguments ?? []
        }
      for pair in zip(name.last.arguments ?? [], actual) {
        if case (.type(let inner), .type(let type)) = pair { deduce(inner, from: type, into: &found) }
        if case .value(let size) = pair.0, case .name(let name) = size.kind { found[name.text] = pair.1 }
      }
    default: break
    }
  }
}
