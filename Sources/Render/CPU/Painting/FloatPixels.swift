import FlipbookRaster
import FlipbookRenderTree

/// The red, green and blue of eight pixels, where 1 is full.
struct Channels<L: Lanes> {
  var red: Floats
  var green: Floats
  var blue: Floats

  @inline(__always) init(_ red: Floats, _ green: Floats, _ blue: Floats) {
    self.red = red
    self.green = green
    self.blue = blue
  }

  @inline(__always) func map(_ change: (Floats) -> Floats) -> Channels {
    Channels(change(red), change(green), change(blue))
  }

  @inline(__always) func combined(with other: Channels, _ rule: (Floats, Floats) -> Floats) -> Channels {
    Channels(rule(red, other.red), rule(green, other.green), rule(blue, other.blue))
  }
}

/// Half a block in floating point, premultiplied.
struct FloatPixels<L: Lanes> {
  var color: Channels<L>
  var alpha: Floats

  /// Black where alpha is zero.
  @inline(__always) var straight: Channels<L> {
    let factor = 1 / L.max(alpha, Floats(repeating: 1e-9))
    return color.map { L.clamp($0 * factor, 0, 1) }
  }
}

extension Block {
  @inline(__always) var halves: (FloatPixels<L>, FloatPixels<L>) {
    let r = L.widen(red)
    let g = L.widen(green)
    let b = L.widen(blue)
    let a = L.widen(alpha)
    @inline(__always) func share(_ value: Ints) -> Floats { L.floats(value) * 0x1p-14 }
    return (
      FloatPixels(color: Channels(share(r.0), share(g.0), share(b.0)), alpha: share(a.0)),
      FloatPixels(color: Channels(share(r.1), share(g.1), share(b.1)), alpha: share(a.1))
    )
  }

  /// Clamps each channel; NaN is 0.
  @inline(__always) init(_ first: FloatPixels<L>, _ second: FloatPixels<L>) {
    @inline(__always) func words(_ first: Floats, _ second: Floats) -> Words {
      L.words(L.clamp(first, 0, 1) * 16384, L.clamp(second, 0, 1) * 16384)
    }
    self.init(
      words(first.color.red, second.color.red), words(first.color.green, second.color.green),
      words(first.color.blue, second.color.blue), words(first.alpha, second.alpha))
  }
}

struct MatrixFilter<L: Lanes> {
  private let red: SIMD4<Float>
  private let green: SIMD4<Float>
  private let blue: SIMD4<Float>

  init(_ matrix: ColorMatrix) {
    red = SIMD4(matrix.red)
    green = SIMD4(matrix.green)
    blue = SIMD4(matrix.blue)
  }

  func apply(to block: Block<L>) -> Block<L> {
    let (first, second) = block.halves
    return Block(apply(to: first), apply(to: second))
  }

  /// Scaling the constant and the clamp by alpha saves dividing by it.
  @inline(__always) private func apply(to pixels: FloatPixels<L>) -> FloatPixels<L> {
    @inline(__always) func channel(_ row: SIMD4<Float>) -> Floats {
      let warm: Floats = pixels.color.red * row.x + pixels.color.green * row.y
      let rest: Floats = pixels.color.blue * row.z + pixels.alpha * row.w
      return L.min(pixels.alpha, warm + rest)
    }
    return FloatPixels(color: Channels(channel(red), channel(green), channel(blue)), alpha: pixels.alpha)
  }
}
