import FlipbookRaster

// The IR's operations where they differ from what processors offer.
extension ShaderLanes {
  @inline(__always) static func smaller(_ a: Floats, _ b: Floats) -> Floats { select(equal(b, b), min(a, b), else: a) }

  @inline(__always) static func larger(_ a: Floats, _ b: Floats) -> Floats { select(equal(b, b), max(a, b), else: a) }

  @inline(__always) static func saturatedInts(_ a: Floats) -> Ints {
    (ints(a) ^ lessOrEqual(Floats(repeating: 0x1p31), a)) & equal(a, a)
  }

  @inline(__always) static func saturatedUnsigned(_ a: Floats) -> Ints {
    let high = lessOrEqual(Floats(repeating: 0x1p31), a)
    return select(high, saturatedInts(a - 0x1p31) | .min, else: ints(max(a, .zero)))
  }

  /// Both halves convert exactly, so their sum rounds once.
  @inline(__always) static func floats(unsigned a: Ints) -> Floats {
    floats(shiftedRight(unsigned: a, by: Ints(repeating: 16))) * 65536 + floats(a & 0xFFFF)
  }

  @inline(__always) static func shiftedRight(unsigned a: Ints, by count: Ints) -> Ints {
    (a.asUnsigned &>> count.asUnsigned).bits
  }

  @inline(__always) static func unlessZero(_ divisor: Ints, _ value: Ints) -> Ints { value & ~equal(divisor, .zero) }
}
