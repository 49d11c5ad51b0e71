import FlipbookShaderIR

/// A tree of operations that one instruction does at once.
indirect enum FusionPattern: Sendable {
  /// The instruction's operand with this index. Where it appears twice, it is the same register.
  case operand(Int)
  case number(Float)
  case unary(Unary, FusionPattern)
  case binary(Binary, FusionPattern, FusionPattern)
  case select(FusionPattern, FusionPattern, FusionPattern)

  /// Larger ones first.
  static let all: [(Opcode, FusionPattern)] = {
    let a = operand(0)
    let b = operand(1)
    let c = operand(2)
    let d = operand(3)
    let xorShift = binary(.bitXor, a, binary(.unsignedShiftRight, a, b))
    return [
      (.smoothCurve, a * a * (number(3) - (a + a))),
      (.twoTerms, (a * b + c) * b + d),
      (.mix, a + (b - a) * c),
      (.twoProducts, a * b + c * d),
      (.xorShiftMultiply, binary(.intMultiply, xorShift, c)),
      (.multiplyAdd, a * b + c),
      (.multiplySubtract, a * b - c),
      (.subtractProduct, c - a * b),
      (.scaledInt, unary(.intToFloat, a) * b),
      (.scaledUnsigned, unary(.unsignedToFloat, a) * b),
      (.addMultiply, (a + b) * c),
      (.subtractMultiply, (a - b) * c),
      (.multiplyMultiply, a * b * c),
      (.addAdd, a + b + c),
      (.saturate, binary(.min, binary(.max, a, number(0)), number(1))),
      (.clamp, binary(.min, binary(.max, a, b), c)),
      (.fraction, binary(.min, a - unary(.floor, a), number(Float(1).nextDown))),
      (.selectLess, select(binary(.less, a, b), c, d)),
      (.selectEqual, select(binary(.intEqual, a, b), c, d)),
      (.intMultiplyAdd, binary(.intAdd, binary(.intMultiply, a, b), c)),
      (.xorShift, xorShift),
      (.xorMasked, binary(.bitXor, binary(.bitAnd, a, b), c)),
      (.andNot, binary(.and, a, unary(.not, b))),
    ]
  }()

  static func + (a: FusionPattern, b: FusionPattern) -> FusionPattern { .binary(.add, a, b) }
  static func - (a: FusionPattern, b: FusionPattern) -> FusionPattern { .binary(.subtract, a, b) }
  static func * (a: FusionPattern, b: FusionPattern) -> FusionPattern { .binary(.multiply, a, b) }
}
