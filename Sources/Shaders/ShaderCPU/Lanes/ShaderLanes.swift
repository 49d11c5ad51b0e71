import FlipbookRaster

typealias Unsigned = SIMD8<UInt32>

/// What shaders need beyond `Lanes`. Comparisons set all bits or none. Every implementation gives the same bits.
protocol ShaderLanes: Lanes {
  static func ceil(_ a: Floats) -> Floats
  static func truncate(_ a: Floats) -> Floats
  static func roundToEven(_ a: Floats) -> Floats
  static func lessOrEqual(_ a: Floats, _ b: Floats) -> Ints
  static func equal(_ a: Floats, _ b: Floats) -> Ints
  /// Toward zero; `Int32.min` for what does not fit.
  static func ints(_ a: Floats) -> Ints

  static func less(_ a: Ints, _ b: Ints) -> Ints
  static func equal(_ a: Ints, _ b: Ints) -> Ints
  static func min(_ a: Ints, _ b: Ints) -> Ints
  static func max(_ a: Ints, _ b: Ints) -> Ints
  /// Toward zero. It wraps, and is arbitrary where `b` is 0.
  static func quotient(_ a: Ints, _ b: Ints) -> Ints
  /// Takes each lane as two 16-bit numbers, and adds their products.
  static func pairProducts(_ a: Ints, _ b: Ints) -> Ints

  /// The 32 bits that start `offsets` × `scale` bytes into the table.
  static func gather(_ table: UnsafeRawPointer, at offsets: Ints, scale: Int) -> Ints
  /// Words 0 and 1, 1 and 2, and so on up to 7 and 8.
  static func overlappingPairs(at address: UnsafeRawPointer) -> Ints
}

extension ShaderLanes {
  @inline(__always) static func isZero(_ a: Ints) -> Bool { isZero(unsafeBitCast(a, to: Words.self)) }

  @inline(__always) static func select(_ mask: Ints, _ chosen: Ints, else other: Ints) -> Ints {
    select(mask, chosen.asFloats, else: other.asFloats).bits
  }

  /// Into 0..<count, or to 0 when that is empty.
  @inline(__always) static func clamp(_ index: Ints, count: Int32) -> Ints {
    max(min(index, Ints(repeating: count &- 1)), .zero)
  }
}

extension Floats {
  @inline(__always) var bits: Ints { unsafeBitCast(self, to: Ints.self) }
}

extension Ints {
  @inline(__always) static var ramp: Ints { Ints(0, 1, 2, 3, 4, 5, 6, 7) }
  @inline(__always) var asFloats: Floats { unsafeBitCast(self, to: Floats.self) }
  @inline(__always) var asUnsigned: Unsigned { unsafeBitCast(self, to: Unsigned.self) }
}

extension Unsigned {
  @inline(__always) var bits: Ints { unsafeBitCast(self, to: Ints.self) }
}
