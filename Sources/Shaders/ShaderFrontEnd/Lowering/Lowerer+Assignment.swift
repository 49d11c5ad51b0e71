import FlipbookCore
import FlipbookShaderIR

extension Lowerer {
  func assign(_ source: ShaderExpression, to target: ShaderExpression, combining symbol: String?) throws -> Operand {
    var right = try value(of: source)
    if right.type.numeric != nil { right = ir.load(right) }
    let place = try value(of: target)
    if let result = try overloaded((symbol ?? "") + "=", [place, right]) { return result }
    return try store(symbol.map { try combine($0, place, right) } ?? right, into: place)
  }

  private var writingToBuffer: Diagnostic {
    .unsupported("writing to a buffer", hint: "work the value out from the time, or write it to a texture", at: span)
  }

  /// Returns the place.
  @discardableResult
  func store(_ value: Operand, into place: Operand) throws -> Operand {
    if stage != nil, case .buffer = place.memory { throw writingToBuffer }
    guard place.access == .mutable else {
      throw place.access == .constant
        ? typeError("this is read-only, so it cannot be changed", hint: "copy it to a variable that is not `const`")
        : typeError("this is a value, not a variable, so it cannot be changed", hint: "assign to a variable")
    }
    guard ir.store(try convert(value, to: place.type), into: place) else {
      throw Diagnostic.unsupported(
        "choosing between \(quoted(place.type)) values as the shader runs",
        hint: "use `if` around the code that reads each one", at: span)
    }
    return place
  }

  /// `test ? yes : no`, which runs only one side.
  func choose(_ test: Operand, then yes: () throws -> Operand, else no: () throws -> Operand) throws -> Operand {
    if let mask = test.type.numeric, mask.isVector, dialect == .metal {
      return try callIntrinsic("select", [no(), yes(), test])
    }
    let condition = try truth(of: test)
    var first = try ir.capture(yes)
    var second = try ir.capture(no)
    let type = try commonType(first.value, second.value)
    first = try ir.capture(after: first.statements) { try convert(first.value, to: type) }
    second = try ir.capture(after: second.statements) { try convert(second.value, to: type) }
    if let known = ir.bits(of: condition) {
      let chosen = known != 0 ? first : second
      ir.statements += chosen.statements
      return chosen.value
    }
    let both = first.statements + second.statements
    if let numeric = type.numeric, both.allSatisfy({ if case .define = $0 { true } else { false } }) {
      ir.statements += both
      let pairs = zip(ir.scalars(of: first.value), ir.scalars(of: second.value))
      return Operand(numeric, pairs.map { ir.select(condition, $0, $1) })
    }
    let result = ir.allocate(type)
    let arms = try [first, second].map { arm in
      try ir.capture(after: arm.statements) { try store(arm.value, into: result) }.statements
    }
    ir.branch(condition, then: arms[0], else: arms[1])
    return ir.load(result)
  }

  private func commonType(_ a: Operand, _ b: Operand) throws -> ShaderType {
    if a.type == b.type, a.type != .list { return a.type }
    if let x = a.type.numeric, let y = b.type.numeric {
      if let type = Numeric.common([x, y], in: dialect) { return .numeric(type) }
    } else if a.type != .list, a.type != .pointer(.void), try cost(of: b, as: a.type) != nil {
      return a.type
    } else if b.type != .list, try cost(of: a, as: b.type) != nil {
      return b.type
    }
    throw typeError("the two sides of `?:` are \(quoted(a.type)) and \(quoted(b.type))", hint: "give them one type")
  }

  /// Makes the storage for a declared variable, and gives it its first value.
  func makeVariable(_ syntax: VariableSyntax) throws -> Operand {
    let initial = try syntax.initial.map(value(of:))
    let type = try resolve(syntax.type, initial: initial)
    try requireStorable(type)
    guard let initial, let place = syntax.initial?.span else {
      if syntax.qualifiers.contains(.reference) {
        throw typeError("the reference `\(syntax.name.text)` refers to nothing", hint: "give it a variable with `=`")
      }
      if syntax.qualifiers.contains(.constant), type.numeric != nil {
        throw typeError("the constant `\(syntax.name.text)` has no value", hint: "give it one with `=`")
      }
      // An array of numbers starts as zeros, and clearing it on each turn of a loop would cost too much.
      if case .array = type, type.innermost.numeric != nil { return ir.allocate(type) }
      return try hold(defaultValue(of: type), as: type, syntax.qualifiers)
    }
    return try at(place) { try hold(initial, as: type, syntax.qualifiers) }
  }

  /// What a variable or a parameter with these qualifiers is, once it is given a value.
  func hold(_ value: Operand, as type: ShaderType, _ qualifiers: Qualifiers) throws -> Operand {
    let isConstant = qualifiers.contains(.constant)
    if qualifiers.contains(.reference) {
      let place = type.record.map { ir.base($0, of: value) } ?? value
      if place.type == type, place.access != .temporary { return place.with(isConstant ? .constant : place.access) }
    }
    let converted = try convert(value, to: type)
    guard isConstant else { return ir.copy(converted) }
    let fitsRegisters = type.leaves.allSatisfy { $0.count == 1 } || ir.isConstant(converted)
    return (fitsRegisters ? converted : ir.copy(converted)).with(.constant)
  }
}
