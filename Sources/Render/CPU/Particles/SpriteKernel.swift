import FlipbookCore
import FlipbookRaster

/// Draws sprites in tiles of 4 × 4 pixels, of which most need only one. The channels of a target pixel lie together, so
/// that a row of a tile is one vector wherever it starts.
struct SpriteKernel<L: Lanes> {
  private typealias Pair = Particles.Pair

  /// Sixteen pixels whose places in the picture are known.
  struct Tile {
    let taps: Sampler<L>.Taps
    let share: Words
    let corner: UnsafeMutablePointer<Int16>
  }

  /// Tiles wait in a queue between being located and being read, so that the reads need not wait for their addresses.
  static var queueLength: Int { 64 }

  /// Where pixel (0, 0) would be.
  let origin: UnsafeMutablePointer<Int16>
  let rowStride: Int
  let sampler: Sampler<L>
  let toTexture: FloatAffine
  let queue: UnsafeMutablePointer<Tile>
  var waiting: Int = 0

  /// Draws the chosen sprites in order, as far as they lie in `rows`.
  @inline(never) mutating func draw(
    _ chosen: UnsafeBufferPointer<Int32>, of sprites: UnsafePointer<Sprite>, rows: Range<Int>
  ) {
    for (place, index) in chosen.enumerated() {
      L.prefetch(sprites + Int(chosen[min(place &+ 16, chosen.count &- 1)]))
      let sprite = sprites + Int(index)
      var y = max(Int(sprite.pointee.first.y), rows.lowerBound)
      repeat {
        var x = Int(sprite.pointee.first.x)
        repeat {
          queue[waiting] = tile(of: sprite, x: x, y: y)
          x = x &+ 4
          waiting = waiting &+ 1
          if waiting == Self.queueLength { flush() }
        } while x < sprite.pointee.end.x
        y &+= 4
      } while y < min(Int(sprite.pointee.end.y), rows.upperBound)
    }
    flush()
  }

  @inline(never) private mutating func flush() {
    let kernel = self
    for tile in UnsafeBufferPointer(start: queue, count: waiting) {
      L.prefetch(sampler.pixels + Int(tile.taps.first[0]) &* 4)
      L.prefetch(sampler.nextRow + Int(tile.taps.first[3]) &* 4)
      L.prefetch(sampler.nextRow + Int(tile.taps.second[7]) &* 4)
    }
    for tile in UnsafeBufferPointer(start: queue, count: waiting) {
      kernel.lay(kernel.sampler.read(tile.taps).scaled(by: tile.share), at: tile.corner)
    }
    waiting = 0
  }

  @inline(__always) private func tile(of sprite: UnsafePointer<Sprite>, x: Int, y: Int) -> Tile {
    @inline(__always) func spread(_ pair: SIMD2<Float>) -> Pair {
      (Floats(repeating: pair.x), Floats(repeating: pair.y))
    }
    let low = spread(sprite.pointee.low)
    let high = spread(sprite.pointee.high)
    let start = spread(sprite.pointee.origin)
    let perColumn = spread(sprite.pointee.perColumn)
    let perRow = spread(sprite.pointee.perRow)
    let opacity = Floats(repeating: sprite.pointee.opacity)
    let sharpness = sprite.pointee.sharpness
    // The left half of the tile and then the right, which is the order that `lay` gets back into rows for free.
    let columns = Floats(0.5, 1.5, 0.5, 1.5, 0.5, 1.5, 0.5, 1.5) + Float(x)
    let rows = Floats(0.5, 0.5, 1.5, 1.5, 2.5, 2.5, 3.5, 3.5) + Float(y)

    @inline(__always) func look(from columns: Floats) -> (place: Pair, share: Floats) {
      let u: Floats = columns * perColumn.x + (rows * perRow.x + start.x)
      let v: Floats = columns * perColumn.y + (rows * perRow.y + start.y)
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
    let left = look(from: columns)
    let right = look(from: columns + 2)
    let taps = sampler.locate(left.place, right.place, shift: .zero)
    let corner = origin + (y &* rowStride &+ x &* 4)
    return Tile(taps: taps, share: L.words(left.share, right.share), corner: corner)
  }

  @inline(__always) private func lay(_ tile: Block<L>, at corner: UnsafeMutablePointer<Int16>) {
    let redBlue = L.interleaveHalves(tile.red, tile.blue)
    let greenAlpha = L.interleaveHalves(tile.green, tile.alpha)
    let cover = L.interleaveHalves(L.negatedFactor(tile.alpha), L.negatedFactor(tile.alpha))
    @inline(__always) func lay(_ rows: (Words, Words), _ covers: (Words, Words), at upper: UnsafeMutablePointer<Int16>)
    {
      let first = Words(at: upper)
      let second = Words(at: upper + rowStride)
      L.saturatingSum(rows.0, first &+ L.product(first, covers.0)).store(at: upper)
      L.saturatingSum(rows.1, second &+ L.product(second, covers.1)).store(at: upper + rowStride)
    }
    lay(L.interleaveHalves(redBlue.0, greenAlpha.0), L.interleaveHalves(cover.0, cover.0), at: corner)
    lay(
      L.interleaveHalves(redBlue.1, greenAlpha.1), L.interleaveHalves(cover.1, cover.1),
      at: corner + 2 &* rowStride)
  }
}
