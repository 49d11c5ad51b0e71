/// The lanes in plain Swift, for any processor.
@usableFromInline package enum PortableLanes: Lanes {
  @inlinable @inline(__always)
  package static func product(_ a: Words, _ b: Words) -> Words {
    each { Int16(truncatingIfNeeded: (Int32(a[$0]) * Int32(b[$0]) + 16384) >> 15) }
  }

  @inlinable @inline(__always)
  package static func saturatingSum(_ a: Words, _ b: Words) -> Words {
    each { Int16(clamping: Int32(a[$0]) + Int32(b[$0])) }
  }

  @inlinable @inline(__always)
  package static func saturatingDifference(_ a: Words, _ b: Words) -> Words {
    each { Int16(clamping: Int32(a[$0]) - Int32(b[$0])) }
  }

  @inlinable @inline(__always)
  package static func min(_ a: Words, _ b: Words) -> Words {
    pointwiseMin(a, b)
  }

  @inlinable @inline(__always)
  package static func max(_ a: Words, _ b: Words) -> Words {
    pointwiseMax(a, b)
  }

  @inlinable @inline(__always)
  package static func isZero(_ a: Words) -> Bool {
    a == .zero
  }

  @inlinable @inline(__always)
  package static func select(_ mask: Words, _ chosen: Words, else other: Words) -> Words {
    chosen & mask | other & ~mask
  }

  @inlinable @inline(__always)
  package static func interleave(_ a: Words, _ b: Words) -> (Words, Words) {
    (each { ($0 & 1 == 0 ? a : b)[$0 / 2] }, each { ($0 & 1 == 0 ? a : b)[8 + $0 / 2] })
  }

  @inlinable @inline(__always)
  package static func interleaveHalves(_ a: Words, _ b: Words) -> (Words, Words) {
    let (first, second) = interleave(a, b)
    return (
      Words(lowHalf: first.lowHalf, highHalf: second.lowHalf), Words(lowHalf: first.highHalf, highHalf: second.highHalf)
    )
  }

  @inlinable @inline(__always)
  package static func deinterleave(_ first: Words, _ second: Words) -> (even: Words, odd: Words) {
    (Words(lowHalf: first.evenHalf, highHalf: second.evenHalf), Words(lowHalf: first.oddHalf, highHalf: second.oddHalf))
  }

  @inlinable @inline(__always)
  package static func bytes(_ red: Words, _ green: Words, _ blue: Words, _ alpha: Words) -> (Words, Words) {
    func byte(_ channel: Words) -> Words { clamp(channel, .zero, Words(repeating: 255)) }
    return interleave(byte(red) | byte(green) &<< 8, byte(blue) | byte(alpha) &<< 8)
  }

  @inlinable @inline(__always)
  package static func narrow(_ first: Ints, _ second: Ints) -> Words {
    Words(lowHalf: SIMD8(clamping: first), highHalf: SIMD8(clamping: second))
  }

  @inlinable @inline(__always)
  package static func widen(_ a: Words) -> (Ints, Ints) {
    (Ints(truncatingIfNeeded: a.lowHalf), Ints(truncatingIfNeeded: a.highHalf))
  }

  @inlinable @inline(__always)
  package static func magnitude(_ a: Ints) -> Ints {
    pointwiseMax(a, .zero &- a)
  }

  @inlinable @inline(__always)
  package static func runningSum(_ a: Ints) -> Ints {
    var sums = a
    for lane in 1..<8 { sums[lane] &+= sums[lane - 1] }
    return sums
  }

  @inlinable @inline(__always)
  package static func gather(from table: UnsafeRawPointer, at first: Ints, _ second: Ints) -> (
    Words, Words, Words, Words
  ) {
    func words(_ offset: Int) -> Words {
      each { table.loadUnaligned(fromByteOffset: Int(($0 < 8 ? first : second)[$0 & 7]) * 4 + offset, as: Int16.self) }
    }
    return (words(0), words(2), words(4), words(6))
  }

  @inlinable @inline(__always)
  package static func gatherNeighbours(from pixels: UnsafeRawPointer, at first: Ints, _ second: Ints) -> (
    Words, Words, Words, Words
  ) {
    let (a, b, c, d) = gather(from: pixels, at: first, second)
    func lows(_ left: Words, _ right: Words) -> Words { (left & 255) | (right &<< 8) }
    return (lows(a, c), lows(a &>> 8, c &>> 8), lows(b, d), lows(b &>> 8, d &>> 8))
  }

  @inlinable @inline(__always)
  package static func negatedBytes(_ a: Words) -> (low: Words, high: Words) {
    ((a & 255) &* -128, ((a &>> 8) & 255) &* -128)
  }

  @inlinable @inline(__always)
  package static func prefetch(_ address: UnsafeRawPointer) {}

  @inlinable @inline(__always)
  package static func min(_ a: Floats, _ b: Floats) -> Floats {
    b.replacing(with: a, where: a .< b)
  }

  @inlinable @inline(__always)
  package static func max(_ a: Floats, _ b: Floats) -> Floats {
    b.replacing(with: a, where: a .> b)
  }

  @inlinable @inline(__always)
  package static func floor(_ a: Floats) -> Floats {
    each { a[$0].rounded(.down) }
  }

  @inlinable @inline(__always)
  package static func squareRoot(_ a: Floats) -> Floats {
    a.squareRoot()
  }

  @inlinable @inline(__always)
  package static func less(_ a: Floats, _ b: Floats) -> Ints {
    each { a[$0] < b[$0] ? -1 : 0 }
  }

  @inlinable @inline(__always)
  package static func select(_ mask: Ints, _ chosen: Floats, else other: Floats) -> Floats {
    other.replacing(with: chosen, where: mask .< 0)
  }

  @inlinable @inline(__always)
  package static func rounded(_ a: Floats) -> Ints {
    each { abs(a[$0]) < 0x1p31 ? Int32(a[$0].rounded(.toNearestOrEven)) : .min }
  }

  @inlinable @inline(__always)
  package static func floats(_ a: Ints) -> Floats {
    Floats(a)
  }

  @inlinable @inline(__always)
  package static func truncated(_ value: Float) -> Int32 {
    Int32(value)
  }

  @inlinable @inline(__always)
  static func each<Vector: SIMD>(_ value: (Int) -> Vector.Scalar) -> Vector {
    var vector = Vector()
    for lane in vector.indices { vector[lane] = value(lane) }
    return vector
  }
}
