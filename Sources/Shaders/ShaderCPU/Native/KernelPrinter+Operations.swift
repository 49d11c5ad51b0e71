import FlipbookShaderIR

/// C's vector types with one lane, or with all.
private struct Types {
  let isVarying: Bool

  var floats: String { isVarying ? "F" : "f" }
  var ints: String { isVarying ? "I" : "i" }
  var unsigned: String { isVarying ? "U" : "u" }
  var doubles: String { isVarying ? "D" : "d" }
}

extension KernelPrinter {
  /// A vector with the result's bits. No expression may be undefined in C, whatever its operands hold.
  mutating func expression(for operation: Operation, isVarying: Bool) -> String {
    let t = Types(isVarying: isVarying)
    switch operation {
    case .constant(let type, let bits):
      return "(\(t.ints))(int)\(type.word(bits))u"
    case .input(let input) where usesPlanes && LanePlanes.inputs.contains(input):
      return "AT(F, source + 2 * x + \(LanePlanes.inputs.firstIndex(of: input) ?? 0) * area->source.planeStride)"
    case .input(.x), .input(.y):
      let axis = operation == .input(.x) ? "x" : "y"
      return narrowed("position(area->\(axis), area->left + x, area->top + y, count)", isVarying: isVarying)
    case .input(let input):
      guard let plane = input.plane else { fallthrough }
      return "loadColor(source + x + \(plane) * area->source.planeStride, count)"
    case .uniform, .textureSize:
      return "(\(t.ints))words[\(place(of: .word(operation)))]"
    case .bufferWord(_, let buffer, let index):
      let place = place(of: .buffer(buffer))
      return lookUp(index, in: "(words + words[\(place)])", count: "words[\(place + 1)]", t)
    case .load(let array, let index):
      let elements = elements(of: array)
      let count = "\(program.arrays[array].count)"
      guard let index else { return "(\(t.ints))\(elements)[0]" }
      guard arrayStarts[array] != nil, varies(index) else { return lookUp(index, in: elements, count: count, t) }
      return "loadElement(\(elements), \(count), \(ints(index)))"
    case .unary(let unary, let a):
      return expression(for: unary, a, t)
    case .binary(let binary, let a, let b):
      return expression(for: binary, a, b, t)
    case .select(let condition, let a, let b):
      let sides = [a, b].map { value($0, as: program.types[a.index], isVarying: isVarying) }
      let test = value(condition, as: .int, isVarying: varies(condition)) + (varies(condition) ? "" : "[0]")
      return "\(test) ? \(sides[0]) : \(sides[1])"
    }
  }

  private func lookUp(_ index: Register, in table: String, count: String, _ t: Types) -> String {
    varies(index)
      ? "lookUp(\(table), \(count), \(ints(index)))" : "(\(t.ints))" + element(index, in: table, count: count)
  }

  private func expression(for unary: Unary, _ operand: Register, _ t: Types) -> String {
    let a = value(operand, as: .float, isVarying: t.isVarying)
    let i = value(operand, as: .int, isVarying: t.isVarying)
    return switch unary {
    case .negate: "-\(a)"
    case .abs: "__builtin_elementwise_abs(\(a))"
    case .floor: "FLOOR(\(a))"
    case .ceil: "__builtin_elementwise_ceil(\(a))"
    case .truncate: "__builtin_elementwise_trunc(\(a))"
    case .roundToEven: "__builtin_elementwise_roundeven(\(a))"
    case .sqrt: "SQRT(\(t.floats), \(a))"
    case .not, .bitNot: "~\(i)"
    case .countLeadingZeros: "EACH(\(t.ints), \(i)[n] ? __builtin_clz(\(i)[n]) : 32)"
    case .countOnes: "EACH(\(t.ints), __builtin_popcount(\(i)[n]))"
    case .floatToInt: "TO_INT(\(t.floats), \(t.ints), \(a))"
    case .floatToUnsigned: "TO_UNSIGNED(\(t.floats), \(t.ints), \(t.unsigned), \(a))"
    case .intToFloat: "CONVERT(\(i), \(t.floats))"
    case .unsignedToFloat: "CONVERT((\(t.unsigned))\(i), \(t.floats))"
    case .floatToBits, .bitsToFloat: i
    case .sin, .cos, .tan, .asin, .acos, .atan, .sinh, .cosh, .tanh, .exp, .exp2, .log, .log2, .derivativeX,
      .derivativeY:
      preconditionFailure("a lane program has only primitive operations")
    }
  }

  private func expression(for binary: Binary, _ left: Register, _ right: Register, _ t: Types) -> String {
    let a = value(left, as: .float, isVarying: t.isVarying)
    let b = value(right, as: .float, isVarying: t.isVarying)
    let i = value(left, as: .int, isVarying: t.isVarying)
    let j = value(right, as: .int, isVarying: t.isVarying)
    let u = "(\(t.unsigned))\(i)"
    let v = "(\(t.unsigned))\(j)"
    var quotient: String {
      let rest = "\(t.doubles), \(constants.contains(right) ? "BY_CONSTANT" : "BY_DOUBLES"), \(i), \(j)"
      return binary == .intDivide || binary == .intRemainder
        ? "SIGNED_QUOTIENT(\(t.ints), \(rest))" : "UNSIGNED_QUOTIENT(\(t.ints), \(t.unsigned), \(rest))"
    }
    return switch binary {
    case .add: "\(a) + \(b)"
    case .subtract: "\(a) - \(b)"
    case .multiply: "\(a) * \(b)"
    case .divide: "\(a) / \(b)"
    case .min: "\(b) == \(b) ? MIN(\(a), \(b)) : \(a)"
    case .max: "\(b) == \(b) ? MAX(\(a), \(b)) : \(a)"
    case .less: "\(a) < \(b)"
    case .lessOrEqual: "\(a) <= \(b)"
    case .equal: "\(a) == \(b)"
    case .notEqual: "\(a) != \(b)"
    case .intAdd: "\(u) + \(v)"
    case .intSubtract: "\(u) - \(v)"
    case .intMultiply: "\(u) * \(v)"
    case .intDivide, .unsignedDivide: "\(quotient) & (\(j) != 0)"
    case .intRemainder, .unsignedRemainder: "(\(i) - \(quotient) * \(j)) & (\(j) != 0)"
    case .bitAnd, .and: "\(i) & \(j)"
    case .bitOr, .or: "\(i) | \(j)"
    case .bitXor, .xor: "\(i) ^ \(j)"
    case .shiftLeft: "\(u) << (\(v) & 31)"
    case .shiftRight: "\(i) >> (\(j) & 31)"
    case .unsignedShiftRight: "\(u) >> (\(v) & 31)"
    case .intLess: "\(i) < \(j)"
    case .unsignedLess: "\(u) < \(v)"
    case .intEqual: "\(i) == \(j)"
    case .pow, .atan2, .remainder: preconditionFailure("a lane program has only primitive operations")
    }
  }
}
