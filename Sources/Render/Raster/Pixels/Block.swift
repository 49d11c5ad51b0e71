import FlipbookCore

/// Sixteen neighbouring pixels of one row: premultiplied, gamma-encoded sRGB.
@usableFromInline package struct Block<L: Lanes> {
  @usableFromInline package var red: Words
  @usableFromInline package var green: Words
  @usableFromInline package var blue: Words
  @usableFromInline package var alpha: Words

  @inlinable @inline(__always) package init(_ red: Words, _ green: Words, _ blue: Words, _ alpha: Words) {
    self.red = red
    self.green = green
    self.blue = blue
    self.alpha = alpha
  }

  @inlinable @inline(__always) package init(repeating pixel: SIMD4<Int16>) {
    self.init(
      Words(repeating: pixel.x), Words(repeating: pixel.y), Words(repeating: pixel.z), Words(repeating: pixel.w))
  }

  @inlinable @inline(__always) package static var clear: Block { Block(.zero, .zero, .zero, .zero) }
  @inlinable @inline(__always) package var isOpaque: Bool { L.isZero(alpha ^ .unit) }

  /// Each pixel's greatest channel, or 0.
  @inlinable @inline(__always) package var greatest: Words {
    L.max(L.max(L.max(red, green), L.max(blue, alpha)), .zero)
  }

  /// With no colour above 1.
  @inlinable @inline(__always) package var limited: Block {
    Block(L.min(red, .unit), L.min(green, .unit), L.min(blue, .unit), alpha)
  }

  @inlinable @inline(__always) package static func + (a: Block, b: Block) -> Block {
    Block(a.red &+ b.red, a.green &+ b.green, a.blue &+ b.blue, a.alpha &+ b.alpha)
  }

  @inlinable @inline(__always) package static func - (a: Block, b: Block) -> Block {
    Block(a.red &- b.red, a.green &- b.green, a.blue &- b.blue, a.alpha &- b.alpha)
  }

  /// Times `factor` / 32,768.
  @inlinable @inline(__always) package func product(_ factor: Words) -> Block {
    Block(L.product(red, factor), L.product(green, factor), L.product(blue, factor), L.product(alpha, factor))
  }

  @inlinable @inline(__always) package func scaled(by share: Words) -> Block {
    (.clear - self).product(L.negatedFactor(share))
  }

  @inlinable @inline(__always) package func over(_ below: Block) -> Block {
    // A shader's colour may exceed its alpha, and white on white must not wrap round to black.
    let rest = below + below.product(L.negatedFactor(alpha))
    return Block(
      L.saturatingSum(red, rest.red), L.saturatingSum(green, rest.green), L.saturatingSum(blue, rest.blue),
      alpha &+ rest.alpha)
  }

  /// A share of 0 counts as the least above it.
  @inlinable @inline(__always) package func divided(by share: Words) -> Block {
    let wide = L.widen(L.max(share, Words(repeating: 1)))
    let first = 16384 / L.floats(wide.0)
    let second = 16384 / L.floats(wide.1)
    @inline(__always) func divided(_ channel: Words) -> Words {
      let wide = L.widen(channel)
      return L.words(L.floats(wide.0) * first, L.floats(wide.1) * second)
    }
    return Block(divided(red), divided(green), divided(blue), divided(alpha))
  }

  @inlinable @inline(__always) package func mixed(with other: Block, by share: Words) -> Block {
    self + (self - other).product(L.negatedFactor(share))
  }

  @inlinable @inline(__always) package func replaced(with other: Block, where mask: Words) -> Block {
    Block(
      L.select(mask, other.red, else: red), L.select(mask, other.green, else: green),
      L.select(mask, other.blue, else: blue), L.select(mask, other.alpha, else: alpha))
  }
}

extension Color {
  /// Premultiplied, where 16,384 is 1. Channels out of range are clamped, and NaN is 0.
  package var premultiplied: SIMD4<Float> {
    func share(_ value: Double) -> Float { value > 0 ? Float(min(value, 1)) : 0 }
    return SIMD4(share(red), share(green), share(blue), 1) * (share(alpha) * 16384)
  }

  package var pixel: SIMD4<Int16> { SIMD4(rounding: premultiplied) }
}

extension SIMD4<Int16> {
  @inlinable package init(rounding pixel: SIMD4<Float>) {
    self.init(Int16(pixel.x + 0.5), Int16(pixel.y + 0.5), Int16(pixel.z + 0.5), Int16(pixel.w + 0.5))
  }
}
