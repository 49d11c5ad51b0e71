import FlipbookShaderIR

extension Emitter {
  func add(_ a: Register, _ b: Register) -> Register { apply(.add, a, b) }
  func subtract(_ a: Register, _ b: Register) -> Register { apply(.subtract, a, b) }
  func multiply(_ a: Register, _ b: Register) -> Register { apply(.multiply, a, b) }
  func divide(_ a: Register, _ b: Register) -> Register { apply(.divide, a, b) }
  func apply(_ operation: Binary, _ a: Register, _ b: Int) -> Register { apply(operation, a, integer(b)) }
  func scaled(_ index: Register, by factor: Int) -> Register {
    factor == 1 ? index : apply(.intMultiply, index, factor)
  }

  func dot(_ a: [Register], _ b: [Register]) -> Register { fold(.add, zip(a, b).map(multiply)) }

  /// Combines one value or more, from the left.
  func fold(_ operation: Binary, _ values: [Register]) -> Register {
    values.dropFirst().reduce(values[0]) { apply(operation, $0, $1) }
  }

  func convert(_ value: Register, from source: Scalar, to target: Scalar) -> Register {
    if source == target || (source.isReal && target.isReal) { return value }
    if target == .bool { return compare("!=", value, constant(source.stored, 0), as: source) }
    if source == .bool { return select(value, target.isReal ? real(1) : integer(1), constant(target.stored, 0)) }
    if target.isReal { return apply(source == .uint ? .unsignedToFloat : .intToFloat, value) }
    return wrapped(source.isReal ? apply(target.isUnsigned ? .floatToUnsigned : .floatToInt, value) : value, to: target)
  }

  /// Cuts an integer down to a narrow type, and extends it again.
  func wrapped(_ value: Register, to type: Scalar) -> Register {
    guard type.stored == .int, case let spare = 32 - 8 * type.bytes, spare > 0 else { return value }
    if type.isUnsigned { return apply(.bitAnd, value, Int(UInt32.max >> spare)) }
    return apply(.shiftRight, apply(.shiftLeft, value, spare), spare)
  }

  func compare(_ symbol: String, _ a: Register, _ b: Register, as type: Scalar) -> Register {
    if symbol == ">" || symbol == ">=" { return compare(symbol == ">" ? "<" : "<=", b, a, as: type) }
    if type == .bool {
      return compare(symbol, convert(a, from: .bool, to: .int), convert(b, from: .bool, to: .int), as: .int)
    }
    let less: Binary = type.isReal ? .less : type == .uint ? .unsignedLess : .intLess
    switch symbol {
    case "<": return apply(less, a, b)
    case "<=": return type.isReal ? apply(.lessOrEqual, a, b) : apply(.not, apply(less, b, a))
    case "==": return apply(type.isReal ? .equal : .intEqual, a, b)
    default: return type.isReal ? apply(.notEqual, a, b) : apply(.not, apply(.intEqual, a, b))
    }
  }

  /// The instruction for an arithmetic or bitwise operator, or `nil` if the type has none.
  static func instruction(_ symbol: String, on type: Scalar) -> Binary? {
    switch (symbol, type.stored) {
    case ("+", .float): .add
    case ("-", .float): .subtract
    case ("*", .float): .multiply
    case ("/", .float): .divide
    case ("+", .int): .intAdd
    case ("-", .int): .intSubtract
    case ("*", .int): .intMultiply
    case ("/", .int): type.isUnsigned ? .unsignedDivide : .intDivide
    case ("%", .int): type.isUnsigned ? .unsignedRemainder : .intRemainder
    case ("&", .int): .bitAnd
    case ("|", .int): .bitOr
    case ("^", .int): .bitXor
    case ("<<", .int): .shiftLeft
    case (">>", .int): type.isUnsigned ? .unsignedShiftRight : .shiftRight
    case ("&", .bool), ("&&", .bool): .and
    case ("|", .bool), ("||", .bool): .or
    case ("^", .bool), ("^^", .bool): .xor
    default: nil
    }
  }

  /// The bits that a value has in memory, at the low end of an integer.
  func memoryBits(of value: Register, _ type: Scalar) -> Register {
    guard type.isReal else { return convert(value, from: type, to: [1: .uchar, 2: .ushort][type.bytes] ?? .uint) }
    let bits = apply(.floatToBits, value)
    guard type == .half else { return bits }
    // Scaling by 2⁻¹¹² lines the exponent up with a half's; 13 bits are then rounded off, to even.
    let small = apply(.floatToBits, multiply(apply(.abs, value), real(0x1p-112)))
    let bias = apply(.intAdd, apply(.bitAnd, apply(.unsignedShiftRight, small, 13), 1), 0xFFF)
    let rounded = apply(.unsignedShiftRight, apply(.intAdd, small, bias), 13)
    let special = select(apply(.equal, value, value), integer(0x7C00), integer(0x7E00))
    let magnitude = select(apply(.unsignedLess, rounded, 0x7C00), rounded, special)
    return apply(.bitOr, magnitude, apply(.bitAnd, apply(.unsignedShiftRight, bits, 16), 0x8000))
  }

  /// Undoes `memoryBits`, ignoring any higher bits.
  func value(ofMemoryBits bits: Register, _ type: Scalar) -> Register {
    if type == .bool { return convert(wrapped(bits, to: .uchar), from: .uchar, to: .bool) }
    guard type == .half else { return type == .float ? apply(.bitsToFloat, bits) : wrapped(bits, to: type) }
    let moved = apply(.shiftLeft, apply(.bitAnd, bits, 0x7FFF), 13)
    let magnitude = select(
      apply(.unsignedLess, moved, 0x7C00 << 13), multiply(apply(.bitsToFloat, moved), real(0x1p112)),
      apply(.bitsToFloat, apply(.bitOr, moved, 0x7F80_0000)))
    return select(apply(.intEqual, apply(.bitAnd, bits, 0x8000), 0), magnitude, apply(.negate, magnitude))
  }
}
