import FlipbookCore

extension Lowerer {
  /// `initial` settles `auto`, and the length of an array that gives none.
  func resolve(_ syntax: TypeSyntax, initial: Operand? = nil) throws -> ShaderType {
    switch syntax {
    case .named(let name):
      if syntax.word == "auto", dialect == .metal {
        if let initial, initial.type != .list { return initial.type }
        throw typeError("`auto` has no value to take its type from", hint: "name the type")
      }
      if let type = try at(name.span, { try type(named: name) }) { return type }
      throw unknown("the type ", name, among: scope.visibleNames(where: \.isType) + BuiltInTypes.names(in: dialect))
    case .pointer(let target):
      if target.word == "auto", let initial { return decayed(initial).type }
      return .pointer(try resolve(target))
    case .typeOf(let expression): return try ir.capture { try value(of: expression).type }.value
    case .array(let element, let count):
      if let count { return try array(of: resolve(element), count: constantInteger(count, for: "an array's length")) }
      if let initial, case .array(_, let count) = initial.type { return try array(of: resolve(element), count: count) }
      guard let initial, initial.type == .list else {
        throw typeError("this array has no length", hint: "give one in the brackets, or list the items")
      }
      let type = try resolve(element)
      return try array(of: type, count: itemCount(of: type, in: initial))
    }
  }

  private func array(of element: ShaderType, count: Int) throws -> ShaderType {
    try requireStorable(element)
    guard count > 0 else { throw typeError("an array cannot have \(count) items", hint: "give it at least one") }
    guard element.leaves.allSatisfy({ $0.scalar != nil }) else {
      throw Diagnostic.unsupported("arrays of pointers, textures or samplers", hint: "use one variable each", at: span)
    }
    try requireRoom(for: max(element.scalarCount, element.layout.size / 16, 1) * count)
    return .array(element, count)
  }

  private func requireRoom(for scalars: Int) throws {
    guard scalars > Limit.shaderTypeSize.most else { return }
    throw Diagnostic.limit(
      "this type passes the limit of \(Limit.shaderTypeSize)", hint: "pass large tables as arguments", at: span)
  }

  func requireStorable(_ type: ShaderType) throws {
    if type == .void { throw typeError("a variable cannot be `void`", hint: "name a type such as `float`") }
    guard type.record?.isComplete == false else { return }
    throw typeError("\(quoted(type)) would contain itself", hint: "remove this field")
  }

  /// `nil` if the name is not that of a type.
  func type(named name: NameSyntax) throws -> ShaderType? {
    if let entity = try entities(name, where: \.isType).first { return try type(of: entity, name.last) }
    if let type = try traitType(name) { return type }
    guard ownQualifiers(of: name).isEmpty else { return nil }
    if let type = BuiltInTypes.type(named: name.text, in: dialect) { return type }
    guard let syntax = name.last.arguments, ["array", "vec", "packed_vec", "matrix", "texture2d"].contains(name.text)
    else { return nil }
    let arguments = try (name.text == "texture2d" ? Array(syntax.prefix(1)) : syntax).map(templateArgument)
    let sizes = arguments.dropFirst().compactMap(\.integer)
    if case .type(let element) = arguments.first, sizes.count == arguments.count - 1 {
      if name.text == "array", sizes.count == 1 { return try array(of: element, count: sizes[0]) }
      if let type = element.numeric, type.isScalar {
        if name.text == "texture2d", type.scalar.isReal { return .texture(type.scalar) }
        let spelled = (name.text == "packed_vec" ? "packed_" : "") + type.scalar.name
        let shape = name.text == "matrix" && sizes.count == 1 ? sizes + sizes : sizes
        if shape.count == (name.text == "matrix" ? 2 : 1),
          let shaped = BuiltInTypes.type(named: spelled + shape.map(String.init).joined(separator: "x"), in: .metal)
        {
          return shaped
        }
      }
    }
    throw typeError(
      "these arguments do not fit `\(name.text)`",
      hint: "write such as `array<float, 8>`, `vec<float, 3>`, `matrix<float, 3, 3>` or `texture2d<half>`")
  }

  func type(of entity: Entity, _ name: NameSyntax.Part) throws -> ShaderType {
    switch entity {
    case .alias(let syntax, let template, let home):
      let bindings = try instantiate(template, of: name, in: home)
      return try within(bindings) { try at(span) { try resolve(syntax) } }
    case .record(let definition): return .record(try record(definition, name))
    case .type(.record(let own)) where name.arguments != nil:
      // Inside a template its name alone is this instance, but with arguments it is the template.
      guard let template = own.scope.parent?.lookUp(name.text, where: \.isType).first, case .record = template else {
        return .record(own)
      }
      return try type(of: template, name)
    case .type(let type): return type
    default: return .void
    }
  }

  private func record(_ definition: RecordDefinition, _ name: NameSyntax.Part) throws -> ShaderStruct {
    let syntax = definition.syntax
    let bindings = try instantiate(syntax.template, of: name, in: definition.scope)
    let arguments = syntax.template.compactMap { bindings.entities[$0.name]?.first }
    let title = syntax.name.text + (arguments.isEmpty ? "" : "<\(spelled(arguments))>")
    let key = RecordDefinition.Key(
      title: title, records: arguments.compactMap(\.innermostRecord).map(ObjectIdentifier.init))
    if let known = definition.instances[key] { return try known.get() }
    guard title.utf8.count <= Limit.shaderNesting.most else {
      throw Diagnostic.limit("the templates in this type nest too deep", hint: "simplify the type", at: span)
    }
    let record = ShaderStruct(
      name: title, scope: ShaderScope(in: bindings, named: syntax.name.text), templateArguments: arguments)
    record.scope.record = record
    record.scope.add(.type(.record(record)), as: syntax.name.text)
    record.scope.unit.retain(record.scope)
    definition.instances[key] = .success(record)
    do {
      try within(record.scope) { try fill(record, from: syntax) }
    } catch {
      definition.instances[key] = .failure(Diagnostic(caught: error))
      throw error
    }
    return record
  }

  private func fill(_ record: ShaderStruct, from syntax: RecordSyntax) throws {
    func add(_ name: String, _ type: ShaderType, declaredAs field: VariableSyntax? = nil) throws {
      try requireStorable(type)
      record.add(name, type, declaredAs: field, at: span)
      ir.work += record.leaves.count / 16
      try requireRoom(for: max(ShaderType.record(record).scalarCount, record.size / 16))
    }
    if let base = try syntax.base.map({ try resolve($0) }) {
      guard let parent = base.record else { throw typeError("a base must be a struct", hint: "make it a field") }
      try add(ShaderStruct.baseName, base)
      scope.imports.append(parent.scope)
    }
    for member in syntax.members {
      guard case .variable(let field) = member, !field.qualifiers.contains(.static) else {
        scope.unit.declare(member, in: scope)
        continue
      }
      try at(field.name.span) {
        guard !field.qualifiers.contains(.reference) else {
          throw Diagnostic.unsupported("references as fields", hint: "use a pointer or a copy", at: span)
        }
        try add(field.name.text, resolve(field.type), declaredAs: field)
      }
    }
    record.isComplete = true
  }
}
