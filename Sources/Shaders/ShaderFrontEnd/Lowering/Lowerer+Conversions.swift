import FlipbookCore
import FlipbookShaderIR

extension Lowerer {
  private static let userConversionCost: Int = 32

  /// The rank of an implicit conversion, or `nil` if there is none.
  func cost(of operand: Operand, as target: ShaderType, allowsUserCode: Bool = true) throws -> Int? {
    switch (operand.type, target) {
    case (.numeric(let source), .numeric(let target)): return source.cost(to: target, in: dialect)
    case (target, _): return 0
    case (.list, .numeric(let type)):
      let count = operand.items.reduce(0) { $0 + ($1.value.type.numeric?.count ?? type.rows) }
      return count > type.count ? nil : count == type.count ? 1 : 8
    case (.list, _): return 2
    case (.array(let element, _), .pointer(let target)): return element == target ? 0 : nil
    case (.pointer(let source), .pointer(let target)): return source == .void || target == .void ? 4 : nil
    case (.pointer, .of(.bool)), (.option, .sampler): return 6
    case (.record(let source), .record(let target)) where source.descends(from: target): return 4
    default: break
    }
    guard allowsUserCode, dialect == .metal else { return nil }
    let isPossible = try conversion(of: operand, to: target) != nil || constructor(of: target, from: operand) != nil
    return isPossible ? Self.userConversionCost : nil
  }

  private func conversion(of operand: Operand, to target: ShaderType) throws -> Signature? {
    let options = try methods(FunctionSyntax.conversionName, of: operand.type).compactMap { function in
      let result = try within(function.scope) { try resolve(function.syntax.head.type) }
      return try cost(of: Operand(result, cells: []), as: target, allowsUserCode: false).map {
        Signature(function: function, scope: function.scope, parameters: [], cost: $0)
      }
    }
    return options.min { $0.cost < $1.cost }
  }

  private func constructor(of target: ShaderType, from operand: Operand) throws -> Signature? {
    let implicit = constructors(of: target).filter { !$0.syntax.head.qualifiers.contains(.explicit) }
    return try best(of: implicit, for: [operand], allowsUserCode: false)
  }

  /// The implicit conversion, giving a value in registers.
  func convert(_ operand: Operand, to target: ShaderType) throws -> Operand {
    guard try cost(of: operand, as: target) != nil || operand.type == .list else {
      let isCastable = operand.type.numeric.map { $0.isScalar || $0.count == target.numeric?.count } == true
      throw typeError(
        "expected \(quoted(target)), but this is \(quoted(operand.type))",
        hint: isCastable && target.numeric != nil
          ? "convert it, as in `\(target.name(in: dialect))(…)`" : "make the two types agree")
    }
    switch (operand.type, target) {
    case (.numeric, .numeric(let type)): return Operand(type, spread(operand, to: type))
    case (target, _): return ir.load(operand)
    case (.list, _): return try at(span) { try initialize(target, from: operand) }
    case (.array, .pointer): return decayed(operand)
    case (.pointer, .pointer): return try castPointer(operand, to: target)
    case (.pointer, .of(.bool)):
      return Operand(.bool, ir.compare("!=", ir.scalars(of: operand)[0], ir.nullIndex, as: .int))
    case (.option, .sampler): return try sampler(from: [operand])
    case (.record(let source), .record(let target)) where source.descends(from: target):
      return ir.load(ir.base(target, of: operand))
    default:
      guard let method = try conversion(of: operand, to: target) else { return try construct(target, from: [operand]) }
      return try convert(inline(method, [], on: operand), to: target)
    }
  }

  /// The scalars of a numeric value, each converted, and repeated if there is only one.
  func spread(_ operand: Operand, to target: Numeric) -> [Register] {
    let source = operand.type.numeric?.scalar ?? target.scalar
    let scalars = (operand.passed ?? ir.scalars(of: operand)).map { ir.convert($0, from: source, to: target.scalar) }
    return scalars.count == 1 ? Array(repeating: scalars[0], count: target.count) : scalars
  }

  func scalars(of operand: Operand, as type: ShaderType) throws -> [Register] {
    ir.scalars(of: try convert(operand, to: type))
  }

  /// An array as a pointer to its first item; anything else as it is.
  func decayed(_ operand: Operand) -> Operand {
    guard case .array(let element, let count) = operand.type else { return operand }
    return Operand(pointingAt: ir.item(.zero, of: operand, element, count: count))
  }

  func castPointer(_ operand: Operand, to type: ShaderType) throws -> Operand {
    var pointer = ir.load(decayed(operand))
    var isSound = pointer.type == type
    switch ir.handle(of: pointer) {
    case .target(.buffer(let buffer, let isRaw), let access) where !isSound:
      // Floats are one word each either way, so an array of them may be read as any data.
      isSound = isRaw || pointer.type.target?.numeric.map { $0.scalar.bytes == 4 && $0.rows != 3 } == true
      pointer.memory = .cells([.handle(.target(.buffer(buffer, isRaw: true), access)), pointer.cells[1]])
    case .unset: isSound = true
    default: break
    }
    guard isSound else {
      throw Diagnostic.unsupported(
        "reading \(quoted(pointer.type)) as \(quoted(type))", hint: "use `as_type` on the value", at: span)
    }
    pointer.type = type
    return pointer
  }

  func condition(_ expression: ShaderExpression) throws -> Register {
    try at(expression.span) { try truth(of: value(of: expression)) }
  }

  func truth(of operand: Operand) throws -> Register {
    guard operand.type.numeric?.isVector == true else { return try scalars(of: operand, as: .of(.bool))[0] }
    throw typeError(
      "a condition must be one `bool`, but this is \(quoted(operand.type))", hint: "wrap it in `any(…)` or `all(…)`")
  }

  /// `as_type`: the same bytes as another type.
  func reinterpret(_ operand: Operand, as type: ShaderType) throws -> Operand {
    guard let source = operand.type.numeric, let target = type.numeric, !source.isMatrix, !target.isMatrix,
      operand.type.layout.size == type.layout.size
    else {
      throw typeError(
        "`as_type` cannot turn \(quoted(operand.type)) into \(quoted(type))", hint: "both must be the same size")
    }
    let pieces = ir.scalars(of: operand).map { ir.memoryBits(of: $0, source.scalar) }
    let from = source.scalar.bytes * 8
    let to = target.scalar.bytes * 8
    let scalars = (0..<target.count).map { number -> Register in
      let overlapping = pieces.indices.filter { $0 * from < (number + 1) * to && ($0 + 1) * from > number * to }
      let moved = overlapping.map { piece -> Register in
        let shift = piece * from - number * to
        return shift == 0
          ? pieces[piece] : ir.apply(shift > 0 ? .shiftLeft : .unsignedShiftRight, pieces[piece], abs(shift))
      }
      return ir.value(ofMemoryBits: moved.isEmpty ? .zero : ir.fold(.bitOr, moved), target.scalar)
    }
    return Operand(target, scalars)
  }
}
