// Builds nodes in their simplest form. No rule changes a bit of any result: x + 0 stays, since it turns -0 into 0.
extension Graph {
  func constant(_ type: ScalarType, _ bits: UInt32) -> Register {
    share(.constant(type, bits: type == .bool ? min(bits, 1) : bits), type)
  }

  func constant(_ truth: Bool) -> Register { constant(.bool, truth ? 1 : 0) }

  func bits(of register: Register) -> UInt32? {
    if case .operation(.constant(_, let bits)) = self[register] { bits } else { nil }
  }

  /// For any operation but a load.
  func value(of operation: Operation) -> Register {
    switch operation {
    case .constant(let type, let bits): constant(type, bits)
    case .uniform(.bool, let index): isNonzero(.uniform(.int, index: index))
    case .bufferWord(.bool, let buffer, let index): isNonzero(.bufferWord(.int, buffer: buffer, index: index))
    case .uniform(let type, _), .bufferWord(let type, _, _): share(operation, type)
    case .input, .load: share(operation, .float)
    case .textureSize: share(operation, .int)
    case .unary(.floatToBits, let a): visibleBits(of: a)
    case .unary(let operation, let a): unary(operation, a)
    case .binary(let operation, let a, let b): binary(operation, a, b)
    case .select(let condition, let a, let b): select(condition, a, else: b)
    }
  }

  func unary(_ operation: Unary, _ a: Register) -> Register {
    if let expanded = ScalarTerm(self, a).expanding(operation) { return expanded.register }
    if let bits = bits(of: a) { return constant(operation.resultType, operation.apply(to: bits)) }
    if case .operation(.unary(let inner, let original)) = self[a] {
      switch (operation, inner) {
      case (.not, .not), (.negate, .negate), (.bitNot, .bitNot): return original
      case (.floatToBits, .bitsToFloat), (.bitsToFloat, .floatToBits): return original
      case (.abs, .abs), (.abs, .negate): return unary(.abs, original)
      default: break
      }
    }
    // Signed integers convert faster, and the shift clears the sign.
    if operation == .unsignedToFloat, case .operation(.binary(.unsignedShiftRight, _, let count)) = self[a],
      let count = bits(of: count), count % 32 > 0
    {
      return unary(.intToFloat, a)
    }
    return share(.unary(operation, a), operation.resultType)
  }

  func binary(_ operation: Binary, _ a: Register, _ b: Register) -> Register {
    if let expanded = ScalarTerm(self, a).expanding(operation, ScalarTerm(self, b)) { return expanded.register }
    let left = bits(of: a)
    let right = bits(of: b)
    if let left, let right { return constant(operation.resultType, operation.apply(to: left, right)) }
    if let right, let simpler = simplify(operation, a, constant: right) { return simpler }
    if let left, operation.isCommutative { return binary(operation, b, constant(type(of: a), left)) }
    if operation == .and || operation == .or {
      if a == b { return a }
      if areOpposite(a, b) { return constant(operation == .or) }
      // The order stays: the first operand decides whether the second is needed.
      return share(.binary(operation, a, b), .bool)
    }
    let swaps = operation.isCommutative && right == nil && b.index < a.index
    return share(swaps ? .binary(operation, b, a) : .binary(operation, a, b), operation.resultType)
  }

  func select(_ condition: Register, _ a: Register, else b: Register) -> Register {
    if let bits = bits(of: condition) { return bits != 0 ? a : b }
    if case .operation(.unary(.not, let opposite)) = self[condition] { return select(opposite, b, else: a) }
    var a = a
    var b = b
    if case .operation(.select(condition, let chosen, _)) = self[a] { a = chosen }
    if case .operation(.select(condition, _, let chosen)) = self[b] { b = chosen }
    if a == b { return a }
    if type(of: a) == .bool {
      if let bits = bits(of: a) { return bits != 0 ? binary(.or, condition, b) : all([unary(.not, condition), b]) }
      if let bits = bits(of: b) { return bits != 0 ? binary(.or, unary(.not, condition), a) : all([condition, a]) }
    }
    return share(.select(condition, then: a, else: b), type(of: a))
  }

  func all(_ conditions: some Sequence<Register>) -> Register {
    conditions.reduce(constant(true)) { binary(.and, $0, $1) }
  }

  /// Back ends differ in which NaN they compute, so a program that looks at one always finds the same.
  private func visibleBits(of a: Register) -> Register {
    switch self[a] {
    case .operation(.unary(.bitsToFloat, _)), .operation(.uniform), .operation(.bufferWord), .operation(.constant):
      unary(.floatToBits, a)
    default: select(binary(.equal, a, a), unary(.floatToBits, a), else: constant(.int, Float.nan.bitPattern))
    }
  }

  private func isNonzero(_ word: Operation) -> Register {
    unary(.not, binary(.intEqual, share(word, .int), constant(.int, 0)))
  }

  private func areOpposite(_ a: Register, _ b: Register) -> Bool {
    self[a] == .operation(.unary(.not, b)) || self[b] == .operation(.unary(.not, a))
  }

  private func simplify(_ operation: Binary, _ a: Register, constant bits: UInt32) -> Register? {
    let number = Float(bitPattern: bits)
    switch (operation, bits) {
    case (.multiply, Float(1).bitPattern), (.subtract, 0), (.add, 0x8000_0000): return a
    case (.divide, _) where number.significandBitPattern == 0 && number.isNormal && (1 / number).isNormal:
      return binary(.multiply, a, constant(.float, (1 / number).bitPattern))
    case (.intAdd, 0), (.intSubtract, 0), (.intMultiply, 1), (.intDivide, 1), (.bitOr, 0), (.bitXor, 0): return a
    case (.bitAnd, .max), (.shiftLeft, 0), (.shiftRight, 0), (.unsignedShiftRight, 0): return a
    case (.and, 1), (.or, 0), (.xor, 0): return a
    case (.intMultiply, 0), (.bitAnd, 0), (.and, 0), (.or, 1): return constant(operation.resultType, bits)
    case (.xor, 1): return unary(.not, a)
    case (.unsignedDivide, _) where bits.nonzeroBitCount == 1:
      return binary(.unsignedShiftRight, a, constant(.int, UInt32(bits.trailingZeroBitCount)))
    case (.unsignedRemainder, _) where bits.nonzeroBitCount == 1: return binary(.bitAnd, a, constant(.int, bits - 1))
    default: return nil
    }
  }
}
