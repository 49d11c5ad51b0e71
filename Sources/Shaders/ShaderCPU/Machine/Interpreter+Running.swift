import FlipbookRaster

extension Interpreter {
  /// Returns the loop in which a pixel ran out of fuel, if one did.
  func run(_ range: Range<Int>) -> Int? {
    let memory = memory
    let code = UnsafePointer(code)
    let groups = groups
    let end = code + range.upperBound
    var next = code + range.lowerBound
    var count = 0
    defer { work &+= count &* groups }
    while next < end {
      let k = InterpreterKernel(memory: memory, instruction: next, groups: next.pointee.isVarying ? groups : 1)
      let opcode = next.pointee.opcode
      let immediate = next.pointee.immediate
      next = next + 1
      count = count &+ 1
      switch opcode {
      case .constant: k.ints { _, _, _, _ in Unsigned(repeating: immediate).bits }
      case .copy: k.ints { a, _, _, _ in a }
      case .x, .y: loadPosition(k, isY: opcode == .y)
      case .color: loadColor(k, plane: Int(immediate))

      case .negate: k.ints { a, _, _, _ in a ^ .min }
      case .abs: k.ints { a, _, _, _ in a & .max }
      case .floor: k.floats { a, _, _, _ in L.floor(a) }
      case .ceil: k.floats { a, _, _, _ in L.ceil(a) }
      case .truncate: k.floats { a, _, _, _ in L.truncate(a) }
      case .roundToEven: k.floats { a, _, _, _ in L.roundToEven(a) }
      case .sqrt: k.floats { a, _, _, _ in L.squareRoot(a) }
      case .not: k.ints { a, _, _, _ in ~a }
      case .floatToInt: k.ints { a, _, _, _ in L.saturatedInts(a.asFloats) }
      case .floatToUnsigned: k.ints { a, _, _, _ in L.saturatedUnsigned(a.asFloats) }
      case .intToFloat: k.ints { a, _, _, _ in L.floats(a).bits }
      case .unsignedToFloat: k.ints { a, _, _, _ in L.floats(unsigned: a).bits }

      case .add: k.floats { a, b, _, _ in a + b }
      case .subtract: k.floats { a, b, _, _ in a - b }
      case .multiply: k.floats { a, b, _, _ in a * b }
      case .divide: k.floats { a, b, _, _ in a / b }
      case .min: k.floats { a, b, _, _ in L.smaller(a, b) }
      case .max: k.floats { a, b, _, _ in L.larger(a, b) }
      case .less: k.floats { a, b, _, _ in L.less(a, b).asFloats }
      case .lessOrEqual: k.floats { a, b, _, _ in L.lessOrEqual(a, b).asFloats }
      case .equal: k.floats { a, b, _, _ in L.equal(a, b).asFloats }
      case .notEqual: k.floats { a, b, _, _ in (~L.equal(a, b)).asFloats }

      case .intAdd: k.ints { a, b, _, _ in a &+ b }
      case .intSubtract: k.ints { a, b, _, _ in a &- b }
      case .intMultiply: k.ints { a, b, _, _ in a &* b }
      case .intDivide: k.ints { a, b, _, _ in L.unlessZero(b, L.quotient(a, b)) }
      case .intRemainder: k.ints { a, b, _, _ in L.unlessZero(b, a &- L.quotient(a, b) &* b) }
      case .and: k.ints { a, b, _, _ in a & b }
      case .or: k.ints { a, b, _, _ in a | b }
      case .xor: k.ints { a, b, _, _ in a ^ b }
      case .shiftLeft: k.ints { a, b, _, _ in a &<< b }
      case .shiftRight: k.ints { a, b, _, _ in a &>> b }
      case .unsignedShiftRight: k.ints { a, b, _, _ in L.shiftedRight(unsigned: a, by: b) }
      case .intLess: k.ints { a, b, _, _ in L.less(a, b) }
      case .unsignedLess: k.ints { a, b, _, _ in L.less(a ^ .min, b ^ .min) }
      case .intEqual: k.ints { a, b, _, _ in L.equal(a, b) }
      case .select: k.ints { a, b, c, _ in L.select(a, b, else: c) }
      case .scalar: applyToEachLane(k, operation: Int(immediate))

      case .multiplyAdd: k.floats { a, b, c, _ in a * b + c }
      case .multiplySubtract: k.floats { a, b, c, _ in a * b - c }
      case .subtractProduct: k.floats { a, b, c, _ in c - a * b }
      case .addMultiply: k.floats { a, b, c, _ in (a + b) * c }
      case .subtractMultiply: k.floats { a, b, c, _ in (a - b) * c }
      case .multiplyMultiply: k.floats { a, b, c, _ in a * b * c }
      case .addAdd: k.floats { a, b, c, _ in a + b + c }
      case .twoProducts: k.floats { a, b, c, d in a * b + c * d }
      case .twoTerms: k.floats { a, b, c, d in ((a * b) as Floats + c) * b + d }
      case .mix: k.floats { a, b, c, _ in a + (b - a) * c }
      case .saturate: k.floats { a, _, _, _ in L.clamp(a, 0, 1) }
      case .clamp: k.floats { a, b, c, _ in L.smaller(L.larger(a, b), c) }
      case .fraction: k.floats { a, _, _, _ in L.min(a - L.floor(a), Floats(repeating: 0x1.fffffep-1)) }
      case .smoothCurve: k.floats { a, _, _, _ in a * a * (Floats(repeating: 3) - (a + a)) }
      case .selectLess: k.floats { a, b, c, d in L.select(L.less(a, b), c, else: d) }
      case .selectEqual: k.ints { a, b, c, d in L.select(L.equal(a, b), c, else: d) }
      case .intMultiplyAdd: k.ints { a, b, c, _ in a &* b &+ c }
      case .xorShift: k.ints { a, b, _, _ in a ^ L.shiftedRight(unsigned: a, by: b) }
      case .xorShiftMultiply: k.ints { a, b, c, _ in (a ^ L.shiftedRight(unsigned: a, by: b)) &* c }
      case .xorMasked: k.ints { a, b, c, _ in (a & b) ^ c }
      case .scaledInt: k.floats { a, b, _, _ in L.floats(a.bits) * b }
      case .scaledUnsigned: k.floats { a, b, _, _ in L.floats(unsigned: a.bits) * b }
      case .andNot: k.ints { a, b, _, _ in a & ~b }

      case .lookUp: lookUp(k, table: Int(immediate))
      case .resetArray: reset(array: Int(immediate))
      case .loadElement: loadElement(k, array: Int(immediate))
      case .storeElement, .storeElementMasked: storeElement(k, array: Int(immediate), isMasked: opcode != .storeElement)
      case .sample: sample(k, index: Int(immediate))

      case .jumpIfNone: if L.isZero(k.union) { next = code + Int(immediate) }
      case .jumpIfAny: if !L.isZero(k.union) { next = code + Int(immediate) }
      case .spendSharedFuel, .spendFuel:
        guard spendFuel(k, isMasked: opcode == .spendFuel) else { return Int(immediate) }
      }
    }
    return nil
  }
}
