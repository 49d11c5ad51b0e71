/// One channel of sixteen pixels, where 16,384 is 1.
@usableFromInline package typealias Words = SIMD16<Int16>
@usableFromInline package typealias Floats = SIMD8<Float>
@usableFromInline package typealias Ints = SIMD8<Int32>

/// The vector operations that Swift's own SIMD types lack or compile badly. Every implementation gives the same bits.
@usableFromInline package protocol Lanes: SendableMetatype {
  /// a × b / 32,768, rounded.
  static func product(_ a: Words, _ b: Words) -> Words
  static func saturatingSum(_ a: Words, _ b: Words) -> Words
  static func saturatingDifference(_ a: Words, _ b: Words) -> Words
  static func min(_ a: Words, _ b: Words) -> Words
  static func max(_ a: Words, _ b: Words) -> Words
  static func isZero(_ a: Words) -> Bool
  /// `chosen` where all of the mask's bits are set, and `other` where none is.
  static func select(_ mask: Words, _ chosen: Words, else other: Words) -> Words
  /// a0 b0 a1 b1 and so on.
  static func interleave(_ a: Words, _ b: Words) -> (Words, Words)
  /// The same within each half of the vectors alone, which is quicker.
  static func interleaveHalves(_ a: Words, _ b: Words) -> (Words, Words)
  static func deinterleave(_ first: Words, _ second: Words) -> (even: Words, odd: Words)
  /// Sixteen pixels of four bytes each. Saturates.
  static func bytes(_ red: Words, _ green: Words, _ blue: Words, _ alpha: Words) -> (Words, Words)

  /// Saturates.
  static func narrow(_ first: Ints, _ second: Ints) -> Words
  static func widen(_ a: Words) -> (Ints, Ints)
  static func magnitude(_ a: Ints) -> Ints
  static func runningSum(_ a: Ints) -> Ints
  /// Reads eight bytes at each of sixteen indices, which count in fours, and gives each pair of bytes a vector.
  static func gather(from table: UnsafeRawPointer, at first: Ints, _ second: Ints) -> (Words, Words, Words, Words)
  /// Reads two pixels of four bytes at each index, and gives each channel a vector with the first pixel's byte low.
  static func gatherNeighbours(from pixels: UnsafeRawPointer, at first: Ints, _ second: Ints) -> (
    Words, Words, Words, Words
  )
  /// The low byte of each word times -128, and the high byte likewise.
  static func negatedBytes(_ a: Words) -> (low: Words, high: Words)

  /// Asks for memory to be brought into the cache. It reads nothing, so any address will do.
  static func prefetch(_ address: UnsafeRawPointer)

  /// `b` where either is NaN, as for `max`.
  static func min(_ a: Floats, _ b: Floats) -> Floats
  static func max(_ a: Floats, _ b: Floats) -> Floats
  static func floor(_ a: Floats) -> Floats
  static func squareRoot(_ a: Floats) -> Floats
  /// All bits set where a < b.
  static func less(_ a: Floats, _ b: Floats) -> Ints
  static func select(_ mask: Ints, _ chosen: Floats, else other: Floats) -> Floats
  /// To the nearest, ties to even; `Int32.min` for what does not fit.
  static func rounded(_ a: Floats) -> Ints
  static func floats(_ a: Ints) -> Floats
  /// Toward zero, for a value known to fit: `Int32.init` would check that it does.
  static func truncated(_ value: Float) -> Int32
}

#if arch(x86_64) && !PORTABLE
  package typealias NativeLanes = AVX2Lanes
#else
  package typealias NativeLanes = PortableLanes
#endif

extension Words {
  @inlinable @inline(__always) package static var unit: Words { Words(repeating: 16384) }

  @inlinable @inline(__always) package static var ramp: Words {
    Words(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
  }

  @inlinable @inline(__always) package init(at address: UnsafeRawPointer) {
    self = address.loadUnaligned(as: Words.self)
  }

  @inlinable @inline(__always) package func store(at address: UnsafeMutableRawPointer) {
    address.storeBytes(of: self, as: Words.self)
  }
}

extension Floats {
  @inlinable @inline(__always) package static var ramp: Floats { Floats(0, 1, 2, 3, 4, 5, 6, 7) }
}

extension Lanes {
  /// -2 × share: the one form in which `product` can take a whole share, since 32,768 does not fit.
  @inlinable @inline(__always) package static func negatedFactor(_ share: Words) -> Words {
    saturatingDifference(.zero &- share, share)
  }

  /// Exact for shares of 0 and 1, as is `mix`.
  @inlinable @inline(__always) package static func scale(_ a: Words, by share: Words) -> Words {
    .zero &- product(a, negatedFactor(share))
  }

  @inlinable @inline(__always) package static func mix(_ from: Words, _ to: Words, by share: Words) -> Words {
    from &+ product(from &- to, negatedFactor(share))
  }

  @inlinable @inline(__always) package static func clamp(_ a: Words, _ low: Words, _ high: Words) -> Words {
    min(max(a, low), high)
  }

  /// NaN gives `low`.
  @inlinable @inline(__always) package static func clamp(_ a: Floats, _ low: Float, _ high: Float) -> Floats {
    min(max(a, Floats(repeating: low)), Floats(repeating: high))
  }

  @inlinable @inline(__always) package static func magnitude(_ a: Floats) -> Floats { max(a, -a) }

  @inlinable @inline(__always) package static func words(_ first: Floats, _ second: Floats) -> Words {
    narrow(rounded(first), rounded(second))
  }
}
