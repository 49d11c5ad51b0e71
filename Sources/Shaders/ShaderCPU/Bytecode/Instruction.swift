/// How registers lie in memory. Work goes by groups of four vectors. A varying register has a value for every lane of
/// a batch; any other has a single group, which is read again and again, so one kernel serves every mix of operands.
enum LaneBatch {
  @inline(__always) static var lanes: Int { 128 }
  @inline(__always) static var groupLanes: Int { 32 }
  @inline(__always) static var vectorBytes: Int { 32 }
  @inline(__always) static var groupBytes: Int { 4 * groupLanes }
  @inline(__always) static var bytes: Int { 4 * lanes }
}

/// A register's place in the machine's memory.
struct InstructionOperand {
  var offset: UInt32 = 0
  /// In bytes from one group to the next: 0 if all lanes agree.
  var step: UInt32 = 0
}

struct Instruction {
  var opcode: Opcode
  var isVarying: Bool
  /// The bits of a constant, the index of an instruction, or an index into one of the bytecode's lists.
  var immediate: UInt32
  var target: UInt32
  var a: InstructionOperand
  var b: InstructionOperand
  var c: InstructionOperand
  var d: InstructionOperand
}

/// Booleans are masks, with all bits set or none.
enum Opcode: UInt8 {
  case constant, copy, x, y, color
  case negate, abs, floor, ceil, truncate, roundToEven, sqrt, not
  case floatToInt, floatToUnsigned, intToFloat, unsignedToFloat
  case add, subtract, multiply, divide, min, max, less, lessOrEqual, equal, notEqual
  case intAdd, intSubtract, intMultiply, intDivide, intRemainder, and, or, xor
  case shiftLeft, shiftRight, unsignedShiftRight, intLess, unsignedLess, intEqual, select
  /// Rare operations, a lane at a time.
  case scalar

  /// Several operations in one pass over the lanes, each rounded as if it stood alone. `FusionPattern` says what they do.
  case multiplyAdd, multiplySubtract, subtractProduct, addMultiply, subtractMultiply, multiplyMultiply, addAdd
  case twoProducts, twoTerms, mix, saturate, clamp, fraction, smoothCurve, selectLess, selectEqual
  case intMultiplyAdd, xorShift, xorShiftMultiply, xorMasked, scaledInt, scaledUnsigned, andNot

  case lookUp, resetArray, loadElement, storeElement, storeElementMasked, sample
  case jumpIfNone, jumpIfAny, spendSharedFuel, spendFuel
}
