import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension Brush {
  /// Goes through the spans in narrow columns, within which neighbouring rows read the same lines of memory.
  func fill(_ spans: UnsafeBufferPointer<Span>, within area: PixelRect, with sampler: Sampler<L>, through map: Affine) {
    let width = abs(map.b) > 0.05 ? 64 : 1024
    let buffers = (
      pool.take(byteCount: area.area / 16 * MemoryLayout<Span>.stride),
      pool.take(byteCount: width / 16 * MemoryLayout<Sampler<L>.Taps>.stride)
    )
    let pieces = buffers.0.start.assumingMemoryBound(to: Span.self)
    var count = 0
    for left in stride(from: area.minX & -width, to: area.maxX, by: width) {
      for span in spans where span.minX < left &+ width && span.maxX > left {
        pieces[count] = Span(
          y: span.y, minX: max(span.minX, left), maxX: min(span.maxX, left &+ width), coverage: span.coverage)
        count &+= 1
      }
    }
    let shading = TurnedShading(
      sampler, through: map, taps: buffers.1.start.assumingMemoryBound(to: Sampler<L>.Taps.self))
    let ordered = UnsafeBufferPointer(start: pieces, count: count)
    if hides { fill(ordered, with: OpaqueShading(base: shading)) } else { fill(ordered, with: shading) }
    pool.giveBack(buffers.1)
    pool.giveBack(buffers.0)
  }
}

/// Bilinear sampling under an affine map, with places in fixed point. It locates a whole span before reading any of it.
struct TurnedShading<L: Lanes>: Shading {
  /// The x and y of a place in the texture, where 2^32 is a pixel.
  private typealias Place = SIMD2<Int>

  private let sampler: Sampler<L>
  private let origin: Place
  private let perColumn: Place
  private let perRow: Place
  /// The places from which all of a block is well inside the texture.
  private let least: Place
  private let most: Place
  /// From a block's first pixel to each of them, where 2^16 is a pixel.
  private let across: (Ints, Ints)
  private let down: (Ints, Ints)
  /// In bytes, to what is read some way further along the row.
  private let lookahead: Int
  private let taps: UnsafeMutablePointer<Sampler<L>.Taps>
  private var points: PixelMap<L>
  private var left: Int = 0
  private var lane: Int = 0

  /// Whether all places fit in fixed point.
  static func canFollow(_ map: Affine) -> Bool {
    abs(map.a) + abs(map.b) + abs(map.c) + abs(map.d) < 16 && abs(map.tx) + abs(map.ty) < 1e8
  }

  init(_ sampler: Sampler<L>, through map: Affine, taps: UnsafeMutablePointer<Sampler<L>.Taps>) {
    func fixed(_ place: Vector) -> Place { Place(Int(place.x * 0x1p32), Int(place.y * 0x1p32)) }
    func steps(_ step: Double) -> (Ints, Ints) {
      (L.rounded(.ramp * Float(step * 65536)), L.rounded((.ramp + 8) * Float(step * 65536)))
    }
    (self.sampler, self.taps, points) = (sampler, taps, PixelMap(Homography(map)))
    origin = fixed(map.move(Vector(0.5, 0.5)) - 0.5)
    (perColumn, perRow) = (fixed(Vector(map.a, map.b)), fixed(Vector(map.c, map.d)))
    least = fixed(Vector(max(-15 * map.a, 0), max(-15 * map.b, 0)) + 0.01)
    most = fixed(
      Vector(Double(sampler.lastColumn) - max(15 * map.a, 0), Double(sampler.lastRow) - max(15 * map.b, 0)) - 0.01)
    (across, down) = (steps(map.a), steps(map.b))
    lookahead = (Int(64 * map.b) * sampler.width + Int(64 * map.a)) * 4
  }

  @inline(__always) mutating func start(_ span: Span) {
    (left, lane) = (span.minX, span.y & 3)
    var (x, y) = (
      origin.x &+ perRow.x &* span.y &+ perColumn.x &* left, origin.y &+ perRow.y &* span.y &+ perColumn.y &* left
    )
    for index in 0..<(span.maxX &- left) >> 4 {
      if (x &- least.x) | (y &- least.y) | (most.x &- x) | (most.y &- y) >= 0 {
        taps[index] = locate(x: x, y: y)
      } else {
        taps[index] = Self.locate(column: left &+ index &* 16, row: span.y, by: points, in: sampler)
      }
      (x, y) = (x &+ perColumn.x &* 16, y &+ perColumn.y &* 16)
    }
  }

  @inline(__always) func block(at x: Int) -> Block<L> {
    let own = taps + (x &- left) >> 4
    // Every fourth pixel, another in each row, is enough to ask for nearly all lines that the next column reads.
    let (indices, ahead) = (
      UnsafeRawPointer(own).assumingMemoryBound(to: Int32.self) + lane, sampler.pixels + lookahead
    )
    for step in 0..<4 { L.prefetch(ahead + Int(indices[step &* 4]) &* 4) }
    return sampler.read(own.pointee)
  }

  @inline(__always) private func locate(x: Int, y: Int) -> Sampler<L>.Taps {
    let (u, v) = (Int32(truncatingIfNeeded: x >> 16 & 65535), Int32(truncatingIfNeeded: y >> 16 & 65535))
    let width = Int32(truncatingIfNeeded: sampler.width)
    let corner = Int32(truncatingIfNeeded: (y >> 32) &* sampler.width &+ x >> 32)
    @inline(__always) func indices(_ across: Ints, _ down: Ints) -> Ints {
      let rows: Ints = ((down &+ v) &>> 16) &* width
      return rows &+ ((across &+ u) &>> 16) &+ corner
    }
    @inline(__always) func fractions(_ steps: (Ints, Ints), _ start: Int32) -> Words {
      L.narrow(((steps.0 &+ start) &>> 1) & 32767, ((steps.1 &+ start) &>> 1) & 32767)
    }
    return Sampler<L>.Taps(
      first: indices(across.0, down.0), second: indices(across.1, down.1), across: fractions(across, u),
      down: fractions(down, v))
  }

  /// Near the edge places must be clamped.
  @inline(never) private static func locate(column: Int, row: Int, by map: PixelMap<L>, in sampler: Sampler<L>)
    -> Sampler<L>.Taps
  {
    var points = map
    points.start(row: row)
    return sampler.locate(points.points(at: column), points.points(at: column &+ 8), shift: .zero)
  }
}

/// Spares a paint the work of finding an alpha that is known.
private struct OpaqueShading<Base: Shading>: Shading {
  typealias L = Base.L

  var base: Base

  @inline(__always) mutating func start(_ span: Span) { base.start(span) }

  @inline(__always) mutating func block(at x: Int) -> Block<L> {
    var block = base.block(at: x)
    block.alpha = .unit
    return block
  }
}
