import FlipbookCore
import FlipbookRaster

/// Where particles land. The channels of a pixel lie together, so that four pixels make one vector wherever they start.
struct Dust {
  private let origin: UnsafeMutablePointer<Int16>
  let rowStride: Int

  /// A tile may run three pixels past the right and bottom edges.
  static func byteCount(_ bounds: PixelRect) -> Int { (bounds.width + 8) * (bounds.height + 3) * 8 }

  init(clearing memory: UnsafeMutableRawPointer, bounds: PixelRect) {
    rowStride = (bounds.width + 8) * 4
    let start = memory.initializeMemory(as: Int16.self, repeating: 0, count: Self.byteCount(bounds) / 2)
    origin = start - (bounds.minY * rowStride + bounds.minX * 4)
  }

  @inline(__always) func address(x: Int, y: Int) -> UnsafeMutablePointer<Int16> { origin + (y &* rowStride &+ x &* 4) }
}

struct DustShading<L: Lanes>: Shading {
  let dust: Dust
  var y: Int = 0

  @inline(__always) mutating func start(_ span: Span) { y = span.y }

  @inline(__always) func block(at x: Int) -> Block<L> {
    let at = dust.address(x: x, y: y)
    let (a, b, c, d) = (Words(at: at), Words(at: at + 16), Words(at: at + 32), Words(at: at + 48))
    if L.isZero(a | b | c | d) { return .clear }
    let (left, right) = (L.deinterleave(a, b), L.deinterleave(c, d))
    let ((red, blue), (green, alpha)) = (L.deinterleave(left.even, right.even), L.deinterleave(left.odd, right.odd))
    return Block(red, green, blue, alpha)
  }
}

/// Draws sprites in tiles of 4 × 4 pixels, of which most need only one.
struct SpriteKernel<L: Lanes> {
  private typealias Pair = Particles.Pair

  let dust: Dust
  let sampler: Sampler<L>
  let toCells: FloatAffine
  let toTexture: FloatAffine

  /// Draws the first `count` in order, and returns how many tiles that took.
  @inline(never) func draw(_ sprites: UnsafePointer<Sprites<L>>, count: Int) -> Int {
    var tiles = 0
    for lane in 0..<count where sprites.pointee.opacity[lane] >= 1 {
      let (left, right) = (Int(sprites.pointee.first.x[lane]), Int(sprites.pointee.end.x[lane]))
      var y = Int(sprites.pointee.first.y[lane])
      while y < sprites.pointee.end.y[lane] {
        var x = left
        while x < right {
          drawTile(of: sprites, lane: lane, x: x, y: y)
          (x, tiles) = (x &+ 4, tiles &+ 1)
        }
        y &+= 4
      }
    }
    return tiles
  }

  @inline(__always) private func drawTile(of sprites: UnsafePointer<Sprites<L>>, lane: Int, x: Int, y: Int) {
    @inline(__always) func own(_ pair: Pair) -> Pair {
      (Floats(repeating: pair.x[lane]), Floats(repeating: pair.y[lane]))
    }
    let (low, high, center) = (own(sprites.pointee.low), own(sprites.pointee.high), own(sprites.pointee.center))
    let (shift, undo) = (own(sprites.pointee.shift), own(sprites.pointee.undo))
    let (opacity, sharpness) = (Floats(repeating: sprites.pointee.opacity[lane]), sprites.pointee.sharpness[lane])
    let columns = Floats(0.5, 1.5, 2.5, 3.5, 0.5, 1.5, 2.5, 3.5) + Float(x)
    let rows = Floats(0.5, 0.5, 0.5, 0.5, 1.5, 1.5, 1.5, 1.5) + Float(y)

    @inline(__always) func look(from rows: Floats) -> (place: Pair, share: Floats) {
      let here = toCells.apply((columns, rows))
      let bend = SpriteMaker<L>.product(undo, (here.x - center.x, here.y - center.y))
      let (u, v): Pair = (here.x + (bend.x - shift.x), here.y + (bend.y - shift.y))
      guard sharpness > 0 else {
        let isInside = L.less(u, high.x) & L.less(v, high.y) & ~(L.less(u, low.x) | L.less(v, low.y))
        return (toTexture.apply((u, v)), L.select(isInside, opacity, else: .zero))
      }
      @inline(__always) func overlap(_ place: Floats, _ low: Floats, _ high: Floats) -> Floats {
        L.clamp((place - low) * sharpness, -0.5, 0.5) - L.clamp((place - high) * sharpness, -0.5, 0.5)
      }
      let nearest = (L.min(L.max(u, low.x), high.x), L.min(L.max(v, low.y), high.y))
      return (toTexture.apply(nearest), overlap(u, low.x, high.x) * overlap(v, low.y, high.y) * opacity)
    }
    let (upper, lower) = (look(from: rows), look(from: rows + 2))
    let color = sampler.read(sampler.locate(upper.place, lower.place, shift: .zero))
    lay(color.scaled(by: L.words(upper.share, lower.share)), at: dust.address(x: x, y: y))
  }

  @inline(__always) private func lay(_ tile: Block<L>, at corner: UnsafeMutablePointer<Int16>) {
    let (redBlue, greenAlpha) = (L.interleave(tile.red, tile.blue), L.interleave(tile.green, tile.alpha))
    let cover = L.interleave(L.negatedFactor(tile.alpha), L.negatedFactor(tile.alpha))
    @inline(__always) func lay(_ rows: (Words, Words), _ covers: (Words, Words), at upper: UnsafeMutablePointer<Int16>)
    {
      let (first, second) = (Words(at: upper), Words(at: upper + dust.rowStride))
      L.saturatingSum(rows.0, first &+ L.product(first, covers.0)).store(at: upper)
      L.saturatingSum(rows.1, second &+ L.product(second, covers.1)).store(at: upper + dust.rowStride)
    }
    lay(L.interleave(redBlue.0, greenAlpha.0), L.interleave(cover.0, cover.0), at: corner)
    lay(L.interleave(redBlue.1, greenAlpha.1), L.interleave(cover.1, cover.1), at: corner + 2 &* dust.rowStride)
  }
}
