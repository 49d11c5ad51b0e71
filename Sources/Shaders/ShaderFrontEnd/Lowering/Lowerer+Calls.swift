import FlipbookCore

extension Lowerer {
  func call(_ callee: ShaderExpression, _ syntax: [ShaderExpression]) throws -> Operand {
    if case .name(let name) = callee.kind { return try call(name, values(of: syntax)) }
    guard case .member(let owner, let name) = callee.kind else {
      return try call(object: value(of: callee), values(of: syntax))
    }
    let object = try value(of: owner)
    let arguments = try values(of: syntax)
    let candidates = methods(name.text, of: object.type)
    if candidates.isEmpty {
      if let field = ir.field(named: name.text, of: object) { return try call(object: field, arguments) }
      return try libraryMethod(name.text, of: object, arguments)
    }
    guard let chosen = try best(of: candidates, for: arguments, explicit: name.last.arguments, on: object) else {
      throw mismatch(name.text, arguments, among: candidates)
    }
    return try inline(chosen, arguments, on: object)
  }

  private func call(object: Operand, _ arguments: [Operand]) throws -> Operand {
    var candidates = methods("operator(", of: object.type)
    if object.type == .lambda, case .lambda(let closure) = ir.handle(of: object) { candidates = [closure.function] }
    guard !candidates.isEmpty else {
      throw typeError("\(quoted(object.type)) is not a function", hint: "is an operator missing before the `(`?")
    }
    guard let chosen = try best(of: candidates, for: arguments) else {
      throw mismatch(object.type.name(in: dialect), arguments, among: candidates)
    }
    return try inline(chosen, arguments, on: object)
  }

  /// A variable hides a function only if it can be called, since shaders often name one `distance` or `step`.
  private func call(_ name: NameSyntax, _ arguments: [Operand]) throws -> Operand {
    let found = try entities(name) { entity in
      if case .value(let operand) = entity {
        return operand.type == .lambda || !methods("operator(", of: operand.type).isEmpty
      }
      return entity.function != nil || entity.isType
    }
    if case .value(let object) = found.first { return try call(object: object, arguments) }
    var candidates = found.compactMap(\.function)
    if candidates.isEmpty, let type = try type(named: name) { return try construct(type, from: arguments) }
    if name.isPlain { candidates += associated(name.text, with: arguments) }
    let intrinsic = ownQualifiers(of: name).isEmpty ? match(intrinsic: name.text, arguments) : nil
    // C++ sees only what is declared above a call; the rest serve templates, and code that would otherwise fail.
    let above = candidates.filter { $0.scope.record != nil || $0.syntax.name.position <= name.position }
    var chosen = try best(of: above, for: arguments, explicit: name.last.arguments)
    if chosen == nil, intrinsic == nil {
      chosen = try best(of: candidates, for: arguments, explicit: name.last.arguments)
    }
    if let chosen, chosen.cost <= intrinsic?.cost ?? .max {
      let this = chosen.function.owner == nil ? nil : scope.lookUp("this", where: \.isValue).first
      return try inline(chosen, arguments, on: this.map { try dereference(value(of: $0)) })
    }
    if let intrinsic { return try apply(intrinsic, arguments) }
    guard candidates.isEmpty else { throw mismatch(name.text, arguments, among: candidates) }
    if let result = try libraryFunction(name, arguments) { return result }
    if let variable = try entities(name, where: \.isValue).first {
      return try call(object: value(of: variable), arguments)
    }
    let known = scope.visibleNames { $0.function != nil || $0.isType } + Intrinsic.all(in: dialect).keys
    throw unknown("the function ", name, among: known + BuiltInTypes.names(in: dialect))
  }

  func methods(_ name: String, of type: ShaderType) -> [ShaderFunction] {
    type.record?.scope.members(name) { $0.function != nil }.compactMap(\.function) ?? []
  }

  /// The functions declared beside the structs among the arguments, and their friends.
  private func associated(_ name: String, with arguments: [Operand]) -> [ShaderFunction] {
    arguments.compactMap(\.type.record).flatMap { record in
      methods(name, of: .record(record)).filter { $0.syntax.head.qualifiers.contains(.friend) }
        + (record.scope.parent?.lookUp(name) { $0.function != nil } ?? []).compactMap(\.function)
    }
  }

  /// Calls the source's own operator, if it has one for these operands.
  func overloaded(_ symbol: String, _ operands: [Operand], evenForNumbers: Bool = false) throws -> Operand? {
    guard evenForNumbers || operands.contains(where: { $0.type.record != nil }) else { return nil }
    let name = "operator" + symbol
    let rest = Array(operands.dropFirst())
    let own = methods(name, of: operands[0].type).filter { $0.owner != nil }
    let free =
      scope.lookUp(name) { $0.function?.owner == nil }.compactMap(\.function) + associated(name, with: operands)
    let method = try best(of: own, for: rest, on: operands[0])
    let function = try best(of: free, for: operands)
    if let method, method.cost <= function?.cost ?? .max { return try inline(method, rest, on: operands[0]) }
    return try function.map { try inline($0, operands, on: nil) }
  }
}
