import FlipbookShaderIR

extension Emitter {
  func minimum(_ a: Register, _ b: Register, _ type: Scalar) -> Register {
    type.isReal ? apply(.min, a, b) : select(compare("<", a, b, as: type), a, b)
  }

  func maximum(_ a: Register, _ b: Register, _ type: Scalar) -> Register {
    type.isReal ? apply(.max, a, b) : select(compare("<", a, b, as: type), b, a)
  }

  func saturate(_ x: Register) -> Register { apply(.min, apply(.max, x, real(0)), real(1)) }

  func isNegative(_ x: Register) -> Register { apply(.intLess, apply(.floatToBits, x), 0) }

  func copySign(_ magnitude: Register, _ sign: Register) -> Register {
    let size = apply(.abs, magnitude)
    return select(isNegative(sign), apply(.negate, size), size)
  }

  /// Halves go away from zero.
  func round(_ x: Register) -> Register { apply(.truncate, add(x, copySign(real(Float(0.5).nextDown), x))) }

  /// log(x + √(x² + shift))
  fileprivate func logOfRoot(_ x: Register, shift: Float) -> Register {
    apply(.log, add(x, apply(.sqrt, add(multiply(x, x), real(shift)))))
  }

  /// The e of x = m · 2ᵉ with m in 0.5..<1, or 0 for 0.
  fileprivate func exponent(_ x: Register) -> Register {
    let field = apply(.bitAnd, apply(.unsignedShiftRight, apply(.floatToBits, x), 23), 0xFF)
    return select(apply(.equal, x, real(0)), .zero, apply(.intSubtract, field, 126))
  }

  /// x · 2ᵉ, in two steps so that each power is a normal float.
  fileprivate func scale(_ x: Register, byPowerOfTwo exponent: Register) -> Register {
    let whole = minimum(maximum(exponent, integer(-252), .int), integer(254), .int)
    let half = apply(.shiftRight, whole, 1)
    return [half, apply(.intSubtract, whole, half)].reduce(x) {
      multiply($0, apply(.bitsToFloat, apply(.shiftLeft, apply(.intAdd, $1, 127), 23)))
    }
  }
}

extension Intrinsic {
  /// Those of both dialects.
  static let realFunctions: KeyValuePairs<String, Intrinsic> = [
    "sin": each(.sin), "cos": each(.cos), "tan": each(.tan), "asin": each(.asin), "acos": each(.acos),
    "atan": each(.atan), "sinh": each(.sinh), "cosh": each(.cosh), "tanh": each(.tanh), "exp": each(.exp),
    "exp2": each(.exp2), "log": each(.log), "log2": each(.log2), "sqrt": each(.sqrt), "pow": each(.pow),
    "floor": each(.floor), "ceil": each(.ceil), "trunc": each(.truncate),
    "asinh": real { ir, x in ir.copySign(ir.logOfRoot(ir.apply(.abs, x), shift: 1), x) },
    "acosh": real { ir, x in ir.logOfRoot(x, shift: -1) },
    "atanh": real { ir, x in
      ir.multiply(ir.real(0.5), ir.apply(.log, ir.divide(ir.add(ir.real(1), x), ir.subtract(ir.real(1), x))))
    },
    "fract": real { ir, x in ir.apply(.min, ir.subtract(x, ir.apply(.floor, x)), ir.real(Float(1).nextDown)) },
    "modf": real { ir, x in ir.subtract(x, ir.apply(.truncate, x)) }.storing(each(.truncate)),
    "frexp": real { ir, x in ir.scale(x, byPowerOfTwo: ir.apply(.intSubtract, .zero, ir.exponent(x))) }
      .storing(real(gives: .int) { ir, x in ir.exponent(x) }),
    "ldexp": each(1, extras: [.int]) { ir, x, _ in ir.scale(x[0], byPowerOfTwo: x[1]) },
    "fma": each(3) { ir, x, _ in ir.add(ir.multiply(x[0], x[1]), x[2]) },
    "abs": each(1, .number) { ir, x, type in
      type.isReal
        ? ir.apply(.abs, x[0]) : type.isUnsigned ? x[0] : ir.maximum(x[0], ir.apply(.intSubtract, .zero, x[0]), type)
    },
    "sign": each(1, .number) { ir, x, type in
      let below = ir.convert(ir.integer(-1), from: .int, to: type)
      let zero = ir.constant(type.stored, 0)
      let above = ir.convert(ir.integer(1), from: .int, to: type)
      return ir.select(
        ir.compare(">", x[0], zero, as: type), above, ir.select(ir.compare("<", x[0], zero, as: type), below, zero))
    },
    "min": each(2, .number) { ir, x, type in ir.minimum(x[0], x[1], type) },
    "max": each(2, .number) { ir, x, type in ir.maximum(x[0], x[1], type) },
    "clamp": each(3, .number) { ir, x, type in ir.minimum(ir.maximum(x[0], x[1], type), x[2], type) },
    "step": each(2) { ir, x, _ in ir.select(ir.apply(.less, x[1], x[0]), ir.real(0), ir.real(1)) },
    "smoothstep": each(3) { ir, x, _ in
      let t = ir.saturate(ir.divide(ir.subtract(x[2], x[0]), ir.subtract(x[1], x[0])))
      return ir.multiply(ir.multiply(t, t), ir.subtract(ir.real(3), ir.add(t, t)))
    },
    "fwidth": real { ir, x in
      ir.add(ir.apply(.abs, ir.apply(.derivativeX, x)), ir.apply(.abs, ir.apply(.derivativeY, x)))
    },
    "isnan": real(gives: .bool) { ir, x in ir.apply(.notEqual, x, x) },
    "isinf": real(gives: .bool) { ir, x in ir.apply(.equal, ir.apply(.abs, x), ir.real(.infinity)) },
    "all": Intrinsic(arity: 1, domain: .boolean) { ir, _, x in Operand(.bool, ir.fold(.and, x[0])) },
    "any": Intrinsic(arity: 1, domain: .boolean) { ir, _, x in Operand(.bool, ir.fold(.or, x[0])) },
    "not": each(1, .boolean) { ir, x, _ in ir.apply(.not, x[0]) },
  ]

  static let metalFunctions: KeyValuePairs<String, Intrinsic> = [
    "mix": each(3) { ir, x, _ in ir.add(x[0], ir.multiply(ir.subtract(x[1], x[0]), x[2])) },
    "fabs": each(.abs), "rint": each(.roundToEven), "fmod": each(.remainder), "atan2": each(.atan2), "powr": each(.pow),
    "fmin": each(.min), "fmax": each(.max), "divide": each(.divide), "dfdx": each(.derivativeX),
    "dfdy": each(.derivativeY),
    "round": real { ir, x in ir.round(x) },
    "saturate": real { ir, x in ir.saturate(x) },
    "rsqrt": inverseRoot,
    "exp10": real { ir, x in ir.apply(.pow, ir.real(10), x) },
    "log10": real { ir, x in ir.multiply(ir.apply(.log2, x), ir.real(0.301_029_995_66)) },
    "sinpi": ofHalfTurns(.sin), "cospi": ofHalfTurns(.cos), "tanpi": ofHalfTurns(.tan),
    "sincos": each(.sin).storing(each(.cos)),
    "ilogb": real(gives: .int) { ir, x in ir.apply(.intSubtract, ir.exponent(x), 1) },
    "copysign": each(2) { ir, x, _ in ir.copySign(x[0], x[1]) },
    "fdim": each(2) { ir, x, _ in ir.apply(.max, ir.subtract(x[0], x[1]), ir.real(0)) },
    "nextafter": each(2) { ir, x, _ in
      let grows = ir.apply(.xor, ir.apply(.less, x[0], x[1]), ir.isNegative(x[0]))
      let moved = ir.apply(.intAdd, ir.apply(.floatToBits, x[0]), ir.select(grows, ir.integer(1), ir.integer(-1)))
      let next = ir.select(
        ir.apply(.equal, x[0], ir.real(0)), ir.copySign(ir.real(.leastNonzeroMagnitude), x[1]),
        ir.apply(.bitsToFloat, moved))
      return ir.select(ir.apply(.equal, x[0], x[1]), x[1], next)
    },
    "min3 fmin3": each(3, .number) { ir, x, type in ir.minimum(ir.minimum(x[0], x[1], type), x[2], type) },
    "max3 fmax3": each(3, .number) { ir, x, type in ir.maximum(ir.maximum(x[0], x[1], type), x[2], type) },
    "median3 fmedian3": each(3, .number) { ir, x, type in
      ir.maximum(ir.minimum(x[0], x[1], type), ir.minimum(ir.maximum(x[0], x[1], type), x[2], type), type)
    },
    "select": each(2, .any, extras: [.bool]) { ir, x, _ in ir.select(x[2], x[1], x[0]) },
    "signbit": real(gives: .bool) { ir, x in ir.isNegative(x) },
    "isfinite": real(gives: .bool) { ir, x in ir.apply(.less, ir.apply(.abs, x), ir.real(.infinity)) },
    "isnormal": real(gives: .bool) { ir, x in
      let size = ir.apply(.abs, x)
      return ir.apply(
        .and, ir.apply(.less, size, ir.real(.infinity)), ir.apply(.lessOrEqual, ir.real(.leastNormalMagnitude), size))
    },
    "isordered": each(2, gives: .bool) { ir, x, _ in ir.fold(.and, x.map { ir.apply(.equal, $0, $0) }) },
    "isunordered": each(2, gives: .bool) { ir, x, _ in ir.fold(.or, x.map { ir.apply(.notEqual, $0, $0) }) },
  ]

  static let glslFunctions: KeyValuePairs<String, Intrinsic> = [
    // Unlike Metal's, it is exact at 1, and files compare its result with that end.
    "mix": each(3) { ir, x, _ in ir.add(ir.multiply(x[0], ir.subtract(ir.real(1), x[2])), ir.multiply(x[1], x[2])) },
    "atan": each(.atan2), "round roundEven": each(.roundToEven), "inversesqrt": inverseRoot, "dFdx": each(.derivativeX),
    // GLSL's y runs upward.
    "dFdy": real { ir, x in ir.apply(.negate, ir.apply(.derivativeY, x)) },
    "radians": real { ir, x in ir.multiply(x, ir.real(Float(Double.pi / 180))) },
    "degrees": real { ir, x in ir.multiply(x, ir.real(Float(180 / Double.pi))) },
    "mod": each(2) { ir, x, _ in ir.subtract(x[0], ir.multiply(x[1], ir.apply(.floor, ir.divide(x[0], x[1])))) },
    "lessThan": comparison("<"), "lessThanEqual": comparison("<="), "greaterThan": comparison(">"),
    "greaterThanEqual": comparison(">="), "equal": comparison("=="), "notEqual": comparison("!="),
    "matrixCompMult": each(2, .matrix) { ir, x, _ in ir.multiply(x[0], x[1]) },
    "floatBitsToInt": real(gives: .int) { ir, x in ir.apply(.floatToBits, x) },
    "floatBitsToUint": real(gives: .uint) { ir, x in ir.apply(.floatToBits, x) },
    "intBitsToFloat uintBitsToFloat": each(1, .integer, gives: .float) { ir, x, _ in ir.apply(.bitsToFloat, x[0]) },
  ]

  private static let inverseRoot: Intrinsic = real { ir, x in ir.divide(ir.real(1), ir.apply(.sqrt, x)) }

  private static func ofHalfTurns(_ operation: Unary) -> Intrinsic {
    real { ir, x in ir.apply(operation, ir.multiply(ir.apply(.remainder, x, ir.real(2)), ir.real(Float(Double.pi)))) }
  }

  private static func comparison(_ symbol: String) -> Intrinsic {
    each(2, .any, gives: .bool) { ir, x, type in ir.compare(symbol, x[0], x[1], as: type) }
  }
}
