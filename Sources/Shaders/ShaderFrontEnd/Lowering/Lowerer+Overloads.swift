import FlipbookCore

/// A function with the types of its parameters settled.
struct Signature {
  let function: Function
  /// Where its template's parameters are bound.
  let scope: Scope
  let parameters: [ShaderType]
  /// Of the conversions that the call needs: the lower the better.
  var cost: Int = 0
}

extension Lowerer {
  func call(_ callee: ExpressionSyntax, _ syntax: [ExpressionSyntax]) throws -> Operand {
    if case .name(let name) = callee.kind { return try call(name, syntax.map(value(of:))) }
    guard case .member(let owner, let name) = callee.kind else {
      return try call(object: value(of: callee), syntax.map(value(of:)))
    }
    let (object, arguments) = (try value(of: owner), try syntax.map(value(of:)))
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
      throw typeFault("\(quoted(object.type)) is not a function", hint: "is an operator missing before the `(`?")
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

  func methods(_ name: String, of type: ShaderType) -> [Function] {
    type.record?.scope.members(name) { $0.function != nil }.compactMap(\.function) ?? []
  }

  /// The functions declared beside the structs among the arguments, and their friends.
  private func associated(_ name: String, with arguments: [Operand]) -> [Function] {
    arguments.compactMap(\.type.record).flatMap { record in
      methods(name, of: .record(record)).filter { $0.syntax.head.qualifiers.contains(.friend) }
        + (record.scope.parent?.lookUp(name) { $0.function != nil } ?? []).compactMap(\.function)
    }
  }

  /// Calls the source's own operator, if it has one for these operands.
  func overloaded(_ symbol: String, _ operands: [Operand], evenForNumbers: Bool = false) throws -> Operand? {
    guard evenForNumbers || operands.contains(where: { $0.type.record != nil }) else { return nil }
    let (name, rest) = ("operator" + symbol, Array(operands.dropFirst()))
    let own = methods(name, of: operands[0].type).filter { $0.owner != nil }
    let free =
      scope.lookUp(name) { $0.function?.owner == nil }.compactMap(\.function) + associated(name, with: operands)
    let (method, function) = (try best(of: own, for: rest, on: operands[0]), try best(of: free, for: operands))
    if let method, method.cost <= function?.cost ?? .max { return try inline(method, rest, on: operands[0]) }
    return try function.map { try inline($0, operands, on: nil) }
  }

  /// Of equally good overloads, the first declared.
  func best(
    of candidates: [Function], for arguments: [Operand], explicit: [TemplateArgumentSyntax]? = nil,
    on object: Operand? = nil, allowsUserCode: Bool = true
  ) throws -> Signature? {
    guard !candidates.isEmpty else { return nil }
    let explicit = try explicit?.map(templateArgument) ?? []
    let viable = try candidates.compactMap { function -> Signature? in
      guard var signature = try signature(of: function, for: arguments, explicit: explicit) else { return nil }
      for (argument, (parameter, type)) in zip(arguments, zip(function.syntax.parameters, signature.parameters)) {
        guard let cost = try cost(of: argument, as: type, allowsUserCode: allowsUserCode) else { return nil }
        let isWritten =
          !parameter.qualifiers.isDisjoint(with: [.reference, .output]) && !parameter.qualifiers.contains(.constant)
        if isWritten, argument.access != .mutable || (argument.type != type && type.record == nil) {
          // A reference to `device` data or a template's `T &` takes a constant too, and fails if it is written.
          guard argument.access == .constant, argument.type == type else { return nil }
          signature.cost += 1
        }
        signature.cost += cost
      }
      return signature
    }
    func rank(_ signature: Signature) -> (Int, Int, Int) {
      let syntax = signature.function.syntax
      let suitsObject = syntax.head.qualifiers.contains(.constant) == (object?.access == .constant)
      return (signature.cost, syntax.template.isEmpty ? 0 : 1, suitsObject ? 0 : 1)
    }
    return viable.min { rank($0) < rank($1) }
  }

  private func signature(of function: Function, for arguments: [Operand], explicit: [Entity]) throws -> Signature? {
    let parameters = function.syntax.parameters
    guard arguments.count <= parameters.count, parameters.dropFirst(arguments.count).allSatisfy({ $0.initial != nil })
    else { return nil }
    var deduced: [String: Entity] = [:]
    if !function.syntax.template.isEmpty {
      for (parameter, argument) in zip(parameters, arguments) {
        deduce(parameter.type, from: argument.type, into: &deduced)
      }
    }
    guard let bindings = try bind(function.syntax.template, to: explicit, deduced: deduced, in: function.scope) else {
      return nil
    }
    do {
      let types = try parameterTypes(of: function.syntax, in: bindings, arguments: arguments)
      return Signature(function: function, scope: bindings, parameters: types)
    } catch let fault as Diagnostic where !function.syntax.template.isEmpty && fault.rule == "shader-type" {
      return nil
    }
  }

  func parameterTypes(of syntax: FunctionSyntax, in scope: Scope, arguments: [Operand] = []) throws -> [ShaderType] {
    try within(scope) {
      try syntax.parameters.enumerated().map { number, parameter in
        try at(parameter.name.span) {
          let type = try resolve(parameter.type, initial: arguments.dropFirst(number).first)
          try requireStorable(type)
          return type
        }
      }
    }
  }

  func mismatch(_ name: String, _ arguments: [Operand], among candidates: [Function]) -> Diagnostic {
    let forms = candidates.map { function -> String in
      guard let types = try? parameterTypes(of: function.syntax, in: function.scope) else {
        return "a template of \(counted(function.syntax.parameters.count, "argument"))"
      }
      let spelled = zip(function.syntax.parameters, types).map { parameter, type in
        let mark = parameter.qualifiers.isDisjoint(with: [.reference, .output]) ? " " : " &"
        return type.name(in: dialect) + mark + parameter.name.text
      }
      return "`(\(spelled.joined(separator: ", ")))`"
    }
    return typeFault(
      "`\(name)` cannot be called with `\(listed(arguments.map(\.type)))`",
      hint: "it takes " + forms.withoutRepeats.prefix(4).joined(separator: " or "))
  }
}
