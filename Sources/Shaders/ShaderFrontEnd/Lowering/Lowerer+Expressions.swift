import FlipbookCore
import FlipbookShaderIR

extension Lowerer {
  func value(of expression: ShaderExpression) throws -> Operand {
    try at(expression.span) { try evaluate(expression.kind) }
  }

  func value(of expression: ShaderExpression, as type: ShaderType) throws -> Operand {
    try at(expression.span) { try convert(evaluate(expression.kind), to: type) }
  }

  /// The arguments of a call, read from left to right.
  func values(of arguments: [ShaderExpression]) throws -> [Operand] {
    let lastWriter = arguments.lastIndex(where: \.mayWrite) ?? 0
    return try arguments.enumerated().map { place, argument in
      var operand = try value(of: argument)
      if place < lastWriter, operand.access == .mutable, operand.type.numeric != nil {
        operand.passed = ir.scalars(of: operand)
      }
      return operand
    }
  }

  private func evaluate(_ kind: ShaderExpression.Kind) throws -> Operand {
    switch kind {
    case .integer(let value, let isUnsigned): try literal(value, isUnsigned: isUnsigned)
    case .real(let value, let isHalf): Operand(isHalf ? .half : .float, ir.real(value))
    case .boolean(let value): Operand(.bool, ir.boolean(value))
    case .name(let name): try value(named: name)
    case .prefix(let symbol, let operand): try prefix(symbol, value(of: operand))
    case .postfix(let symbol, let operand): try postfix(symbol, value(of: operand))
    case .binary(let symbol, let left, let right): try binary(symbol, left, right)
    case .assignment(let symbol, let target, let source): try assign(source, to: target, combining: symbol)
    case .conditional(let test, let yes, let no):
      try choose(value(of: test), then: { try value(of: yes) }, else: { try value(of: no) })
    case .call(let callee, let arguments): try call(callee, arguments)
    case .member(let object, let name): try member(name.text, of: value(of: object))
    case .element(let container, let index): try element(of: value(of: container), at: value(of: index))
    case .construction(let type, let arguments): try construct(type, from: values(of: arguments))
    case .reinterpretation(let type, let operand): try reinterpret(value(of: operand), as: resolve(type))
    case .size(let type): Operand(.uint, ir.integer(try resolve(type).layout.size))
    case .list(let items): Operand(list: try items.map { ($0.label, ir.load(try value(of: $0.value))) })
    case .lambda(let function, let captures): closure(function, captures)
    }
  }

  private func literal(_ value: UInt64, isUnsigned: Bool) throws -> Operand {
    guard let bits = UInt32(exactly: value) else {
      throw Diagnostic.unsupported("64-bit integers", hint: "if a float will do, write `\(value).0`", at: span)
    }
    return Operand(isUnsigned || bits > Int32.max ? .uint : .int, ir.constant(.int, bits))
  }

  private func construct(_ syntax: TypeSyntax, from arguments: [Operand]) throws -> Operand {
    let list =
      arguments.count == 1 && arguments[0].type == .list ? arguments[0] : Operand(list: arguments.map { (nil, $0) })
    return try construct(resolve(syntax, initial: list), from: arguments)
  }

  private func closure(_ syntax: FunctionSyntax, _ captures: ShaderExpression.Captures) -> Operand {
    let captured = scope.snapshot { name, operand in
      let isCopied =
        switch captures {
        case .only(let names): names.contains(name)
        case .allBut(let names): !names.contains(name)
        }
      return isCopied ? ir.load(operand).with(.constant) : operand
    }
    return Operand(.lambda, .lambda(Closure(function: ShaderFunction(syntax, in: captured))))
  }

  func member(_ name: String, of object: Operand) throws -> Operand {
    if let type = object.type.numeric, !type.isMatrix { return try swizzle(name, of: object, type) }
    if let field = ir.field(named: name, of: object) { return field }
    if let constant = object.type.record?.scope.members(name, where: \.isValue).first { return try value(of: constant) }
    if object.type.numeric != nil, name == "columns" { return object }
    if object.type == .layer, name == "tex" { return Operand(.texture(.half), .texture(.layer)) }
    if object.type == .layer, name == "info" {
      throw Diagnostic.unsupported("SwiftUI's private `Layer.info`", hint: "pass `bounds` as an argument", at: span)
    }
    throw noMember(name, of: object.type, among: object.type.record?.fieldNames ?? [])
  }

  func noMember(_ name: String, of type: ShaderType, among known: [String]) -> Diagnostic {
    let fallback = type.target == nil ? "check the type's declaration" : "reach through a pointer with `->`"
    return .name(
      "\(quoted(type)) has no member `\(name)`", hint: spellingHint(for: name, in: known, otherwise: fallback), at: span
    )
  }

  private func swizzle(_ name: String, of vector: Operand, _ type: Numeric) throws -> Operand {
    let alphabets = (dialect == .glsl ? ["xyzw", "rgba", "stpq"] : ["xyzw", "rgba"]).map {
      Array($0.utf8.prefix(type.rows))
    }
    for alphabet in alphabets {
      let places = name.utf8.compactMap(alphabet.firstIndex)
      guard places.count == name.utf8.count, places.count <= 4 else { continue }
      let picked = ir.components(of: vector, as: Numeric(type.scalar, places.count)) { cells in places.map { cells[$0] }
      }
      return Set(places).count == places.count ? picked : picked.with(.temporary)
    }
    let letters = alphabets.map { "`\(String(decoding: $0, as: UTF8.self))`" }.joined(separator: " or ")
    throw Diagnostic.name(
      "\(quoted(vector.type)) has no component `\(name)`", hint: "use up to four letters from \(letters)", at: span)
  }

  private func element(of container: Operand, at index: Operand) throws -> Operand {
    if let result = try overloaded("[]", [container, index]) { return result }
    guard let kind = index.type.numeric, kind.isScalar, !kind.scalar.isReal else {
      throw typeError("an index must be a whole number, not \(quoted(index.type))", hint: "convert it with `int(…)`")
    }
    let place = spread(index, to: Numeric(.int))[0]
    switch container.type {
    case .array(let element, let count): return ir.item(place, of: container, element, count: count)
    case .pointer: return try dereference(advance(container, by: place))
    case .numeric(let type) where !type.isScalar: return ir.component(place, of: container, type)
    default: throw typeError("\(quoted(container.type)) has no items", hint: "index an array, a vector or a matrix")
    }
  }

  func dereference(_ pointer: Operand) throws -> Operand {
    guard let type = pointer.type.target, type != .void else {
      throw typeError("cannot read through \(quoted(pointer.type))", hint: "it must be a pointer to a known type")
    }
    guard case .target(let memory, let access) = ir.handle(of: pointer) else {
      // Inlining reaches code that a test for null guards, so this is no error.
      return ir.allocate(type)
    }
    return Operand(type, in: memory, index: ir.scalars(of: pointer)[0], access: access)
  }

  func stride(of pointer: Operand) -> Int {
    guard case .target(let memory, _) = ir.handle(of: pointer), let type = pointer.type.target else { return 1 }
    return ir.stride(of: type, in: memory)
  }

  func advance(_ pointer: Operand, by items: Register) -> Operand {
    let index = ir.apply(.intAdd, ir.scalars(of: pointer)[0], ir.scaled(items, by: stride(of: pointer)))
    return Operand(pointer.type, cells: [.handle(ir.handle(of: pointer)), .values([index])])
  }
}
