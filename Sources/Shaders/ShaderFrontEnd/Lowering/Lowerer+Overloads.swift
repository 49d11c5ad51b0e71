import FlipbookCore

/// A function with the types of its parameters settled.
struct Signature {
  let function: ShaderFunction
  /// Where its template's parameters are bound.
  let scope: ShaderScope
  let parameters: [ShaderType]
  /// Of the conversions that the call needs: the lower the better.
  var cost: Int = 0
}

extension Lowerer {
  /// Of equally good overloads, the first declared.
  func best(
    of candidates: [ShaderFunction], for arguments: [Operand], explicit: [TemplateArgumentSyntax]? = nil,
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
    guard let chosen = viable.min(by: { rank($0) < rank($1) }) else { return nil }
    try refuseRedefinition(among: viable.filter { $0.parameters == chosen.parameters && rank($0) == rank(chosen) })
    return chosen
  }

  /// Overloads with pointers or references may differ in address space alone, which is no error.
  private func refuseRedefinition(among twins: [Signature]) throws {
    let bodies = twins.filter { $0.parameters.allSatisfy { $0.target == nil } }.map(\.function).filter {
      $0.syntax.body != nil && $0.syntax.template.isEmpty
        && !$0.syntax.parameters.contains { $0.qualifiers.contains(.reference) }
    }
    guard let first = bodies.first, first.scope.record == nil,
      let second = bodies.first(where: { $0.scope === first.scope && $0.syntax.name.span != first.syntax.name.span })
    else { return }
    throw Diagnostic.redefinition(second.syntax.name, of: first.syntax.name)
  }

  private func signature(of function: ShaderFunction, for arguments: [Operand], explicit: [Entity]) throws -> Signature?
  {
    let parameters = function.syntax.parameters
    guard arguments.count <= parameters.count, parameters.dropFirst(arguments.count).allSatisfy({ $0.initial != nil })
    else { return nil }
    var deduced: [String: Entity] = [:]
    if !function.syntax.template.isEmpty {
      for (parameter, argument) in zip(parameters, arguments) {
        deduce(parameter.type, from: argument.type, into: &deduced)
      }
    }
    do {
      guard let bindings = try bind(function.syntax.template, to: explicit, deduced: deduced, in: function.scope) else {
        return nil
      }
      // A template drops out if its result is no type, as with a false `enable_if`.
      if !function.syntax.template.isEmpty, case .named(let result) = function.syntax.head.type, !result.isPlain {
        _ = try within(bindings) { try resolve(.named(result)) }
      }
      let types = try parameterTypes(of: function.syntax, in: bindings, arguments: arguments)
      return Signature(function: function, scope: bindings, parameters: types)
    } catch let error as Diagnostic where !function.syntax.template.isEmpty && error.rule == "shader-type" {
      return nil
    }
  }

  func parameterTypes(of syntax: FunctionSyntax, in scope: ShaderScope, arguments: [Operand] = []) throws
    -> [ShaderType]
  {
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

  func mismatch(_ name: String, _ arguments: [Operand], among candidates: [ShaderFunction]) -> Diagnostic {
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
    return typeError(
      "`\(name)` cannot be called with `\(listed(arguments.map(\.type)))`",
      hint: "it takes " + forms.withoutRepeats.prefix(4).joined(separator: " or "))
  }
}
