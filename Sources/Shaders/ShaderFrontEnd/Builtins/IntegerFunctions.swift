import FlipbookShaderIR

extension Emitter {
  fileprivate func shiftRight(_ x: Register, _ count: Register, _ type: Scalar) -> Register {
    apply(type.isUnsigned ? .unsignedShiftRight : .shiftRight, x, count)
  }

  /// As many ones as `count`, up to 32.
  fileprivate func lowMask(_ count: Register) -> Register {
    select(apply(.unsignedLess, count, 32), apply(.bitNot, apply(.shiftLeft, integer(-1), count)), integer(-1))
  }

  /// The upper half of a product, from the products of 16-bit halves.
  fileprivate func multiplyHigh(_ a: Register, _ b: Register, _ type: Scalar) -> Register {
    guard type.bytes == 4 else { return shiftRight(apply(.intMultiply, a, b), integer(8 * type.bytes), type) }
    func low(_ x: Register) -> Register { apply(.bitAnd, x, 0xFFFF) }
    func high(_ x: Register) -> Register { shiftRight(x, integer(16), type) }
    let carry = apply(.unsignedShiftRight, apply(.intMultiply, low(a), low(b)), 16)
    let first = apply(.intAdd, apply(.intMultiply, high(a), low(b)), carry)
    let second = apply(.intAdd, apply(.intMultiply, low(a), high(b)), low(first))
    return fold(.intAdd, [apply(.intMultiply, high(a), high(b)), high(first), high(second)])
  }

  /// Adds or subtracts, stopping at the type's limits.
  fileprivate func saturating(_ operation: Binary, _ a: Register, _ b: Register, _ type: Scalar) -> Register {
    func limit(_ name: String) -> Register { constant(.int, LibraryConstants.limit(name, of: type) ?? 0) }
    let result = wrapped(apply(operation, a, b), to: type)
    let isNegative = compare("<", b, .zero, as: type)
    let rises = operation == .intAdd ? apply(.not, isNegative) : isNegative
    let overflows = select(rises, compare("<", result, a, as: type), compare(">", result, a, as: type))
    return select(overflows, select(rises, limit("max"), limit("min")), result)
  }

  /// The mean, which cannot overflow. `rounding` is `and` for down and `or` for up.
  fileprivate func mean(_ x: [Register], _ type: Scalar, rounding: Binary) -> Register {
    fold(.intAdd, x.map { shiftRight($0, integer(1), type) } + [apply(.bitAnd, fold(rounding, x), 1)])
  }
}

extension Intrinsic {
  static let integerFunctions: KeyValuePairs<String, Intrinsic> = [
    "popcount": each(1, .integer) { ir, x, type in ir.apply(.countOnes, ir.memoryBits(of: x[0], type)) },
    "clz": each(1, .integer) { ir, x, type in
      ir.apply(.intSubtract, ir.apply(.countLeadingZeros, ir.memoryBits(of: x[0], type)), 32 - 8 * type.bytes)
    },
    "ctz": each(1, .integer) { ir, x, type in
      let below = ir.apply(.bitAnd, ir.apply(.bitNot, x[0]), ir.apply(.intSubtract, x[0], 1))
      return ir.apply(.countOnes, ir.memoryBits(of: below, type))
    },
    "reverse_bits": each(1, .integer) { ir, x, type in
      let swaps = [(1, 0x5555_5555), (2, 0x3333_3333), (4, 0x0F0F_0F0F), (8, 0x00FF_00FF), (16, 0xFFFF)]
      let reversed = swaps.reduce(x[0]) { bits, swap in
        let down = ir.apply(.bitAnd, ir.apply(.unsignedShiftRight, bits, swap.0), swap.1)
        return ir.apply(.bitOr, down, ir.apply(.shiftLeft, ir.apply(.bitAnd, bits, swap.1), swap.0))
      }
      return ir.apply(.unsignedShiftRight, reversed, 32 - 8 * type.bytes)
    },
    "rotate": each(2, .integer) { ir, x, type in
      let bits = ir.memoryBits(of: x[0], type)
      let count = ir.apply(.bitAnd, x[1], 8 * type.bytes - 1)
      let back = ir.apply(.intSubtract, ir.integer(8 * type.bytes), count)
      return ir.apply(.bitOr, ir.apply(.shiftLeft, bits, count), ir.apply(.unsignedShiftRight, bits, back))
    },
    "extract_bits": each(1, .integer, extras: [.uint, .uint]) { ir, x, type in
      let spare = ir.apply(.intSubtract, ir.integer(32), x[2])
      let field = ir.shiftRight(ir.apply(.shiftLeft, x[0], ir.apply(.intSubtract, spare, x[1])), spare, type)
      return ir.select(ir.apply(.intEqual, x[2], 0), .zero, field)
    },
    "insert_bits": each(2, .integer, extras: [.uint, .uint]) { ir, x, _ in
      let mask = ir.apply(.shiftLeft, ir.lowMask(x[3]), x[2])
      let kept = ir.apply(.bitAnd, x[0], ir.apply(.bitNot, mask))
      return ir.apply(.bitOr, kept, ir.apply(.bitAnd, ir.apply(.shiftLeft, x[1], x[2]), mask))
    },
    "absdiff": each(2, .integer) { ir, x, type in
      ir.apply(.intSubtract, ir.maximum(x[0], x[1], type), ir.minimum(x[0], x[1], type))
    },
    "addsat": each(2, .integer) { ir, x, type in ir.saturating(.intAdd, x[0], x[1], type) },
    "subsat": each(2, .integer) { ir, x, type in ir.saturating(.intSubtract, x[0], x[1], type) },
    "hadd": each(2, .integer) { ir, x, type in ir.mean(x, type, rounding: .bitAnd) },
    "rhadd": each(2, .integer) { ir, x, type in ir.mean(x, type, rounding: .bitOr) },
    "mulhi": each(2, .integer) { ir, x, type in ir.multiplyHigh(x[0], x[1], type) },
    "madhi": each(3, .integer) { ir, x, type in ir.apply(.intAdd, ir.multiplyHigh(x[0], x[1], type), x[2]) },
    "mul24": each(2, .integer) { ir, x, _ in ir.apply(.intMultiply, x[0], x[1]) },
    "mad24": each(3, .integer) { ir, x, _ in ir.apply(.intAdd, ir.apply(.intMultiply, x[0], x[1]), x[2]) },
    "pack_float_to_unorm4x8 pack_half_to_unorm4x8": pack(4, isSigned: false),
    "pack_float_to_snorm4x8 pack_half_to_snorm4x8": pack(4, isSigned: true),
    "pack_float_to_unorm2x16 pack_half_to_unorm2x16": pack(2, isSigned: false),
    "pack_float_to_snorm2x16 pack_half_to_snorm2x16": pack(2, isSigned: true),
    "unpack_unorm4x8_to_float": unpack(.uchar, .float), "unpack_unorm4x8_to_half": unpack(.uchar, .half),
    "unpack_snorm4x8_to_float": unpack(.char, .float), "unpack_snorm4x8_to_half": unpack(.char, .half),
    "unpack_unorm2x16_to_float": unpack(.ushort, .float), "unpack_unorm2x16_to_half": unpack(.ushort, .half),
    "unpack_snorm2x16_to_float": unpack(.short, .float), "unpack_snorm2x16_to_half": unpack(.short, .half),
  ]

  private static func pack(_ count: Int, isSigned: Bool) -> Intrinsic {
    Intrinsic(arity: 1, domain: .real, rows: count) { ir, _, x in
      let width = 32 / count
      let fields = x[0].enumerated().map { index, value -> Register in
        let unit = ir.apply(.min, ir.apply(.max, value, ir.real(isSigned ? -1 : 0)), ir.real(1))
        let level = ir.round(ir.multiply(unit, ir.real(Float(1 << (isSigned ? width - 1 : width) - 1))))
        return ir.apply(.shiftLeft, ir.apply(.bitAnd, ir.apply(.floatToInt, level), 1 << width - 1), index * width)
      }
      return Operand(.uint, ir.fold(.bitOr, fields))
    }
  }

  private static func unpack(_ field: Scalar, _ result: Scalar) -> Intrinsic {
    Intrinsic(arity: 1, domain: .integer, rows: 1) { ir, _, x in
      let largest = ir.real(Float(LibraryConstants.limit("max", of: field) ?? 1))
      let values = (0..<4 / field.bytes).map { place -> Register in
        let level = ir.wrapped(ir.apply(.unsignedShiftRight, x[0][0], 8 * field.bytes * place), to: field)
        return ir.apply(.max, ir.divide(ir.apply(.intToFloat, level), largest), ir.real(-1))
      }
      return Operand(Numeric(result, values.count), values)
    }
  }
}
