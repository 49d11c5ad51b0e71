import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension Brush {
  /// Goes through the spans in narrow columns, within which neighbouring rows read the same lines of memory.
  func fill(_ spans: UnsafeBufferPointer<Span>, within area: PixelRect, with sampler: Sampler<L>, through map: Affine) {
    let width = TurnedShading<L>.columnWidth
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
      sampler, through: map, rows: area.rows, taps: buffers.1.start.assumingMemoryBound(to: Sampler<L>.Taps.self))
    let ordered = UnsafeBufferPointer(start: pieces, count: count)
    if hides { fill(ordered, with: OpaqueShading(base: shading)) } else { fill(ordered, with: shading) }
    pool.giveBack(buffers.1)
    pool.giveBack(buffers.0)
  }
}

/// Bilinear sampling under an affine map, with places in fixed point. It locates a whole span before reading any of it.
struct TurnedShading<L: Lanes>: Shading {
  /// How one coordinate in the texture changes over the canvas.
  private struct Axis {
    /// In these 2^32 is a pixel.
    let origin, perColumn, perRow: Int
    /// The places from which all of a column's width is well inside the texture.
    let least, most: Int
    /// From a block's first pixel to each of them, and to the next block, where 2^16 is a pixel.
    let steps: (Ints, Ints)
    let stride: Int32
    /// The fractions of `steps`.
    let fractions: Words

    init(origin: Double, perColumn: Double, perRow: Double, last: Float) {
      func fixed(_ place: Double) -> Int { Int(place * 0x1p32) }
      let reach = perColumn * Double(TurnedShading.columnWidth)
      (self.origin, self.perColumn, self.perRow) = (fixed(origin), fixed(perColumn), fixed(perRow))
      (least, most) = (fixed(max(-reach, 0) + 0.01), fixed(Double(last) - max(reach, 0) - 0.01))
      steps = (L.rounded(.ramp * Float(perColumn * 0x1p16)), L.rounded((.ramp + 8) * Float(perColumn * 0x1p16)))
      stride = Int32((perColumn * 0x1p20).rounded())
      fractions = Words(lowHalf: SIMD8(truncatingIfNeeded: steps.0), highHalf: SIMD8(truncatingIfNeeded: steps.1))
    }

    @inline(__always) func place(x: Int, y: Int) -> Int { origin &+ perColumn &* x &+ perRow &* y }
    @inline(__always) func holds(_ place: Int) -> Bool { place >= least && place <= most }

    /// Where 32,768 is a pixel.
    @inline(__always) func fractions(from start: Int32) -> Words {
      ((fractions &+ Int16(truncatingIfNeeded: start)) &>> 1) & 32767
    }
  }

  /// No span crosses a multiple of it.
  static var columnWidth: Int { 64 }

  private let sampler: Sampler<L>
  private let across: Axis
  private let down: Axis
  /// In bytes, to what is read some spans later: further down, or from `turningRow` on at the top of the next column.
  private let lookaheads: (down: Int, onward: Int)
  private let turningRow: Int
  private var lookahead: Int = 0
  private let taps: UnsafeMutablePointer<Sampler<L>.Taps>
  private let points: PixelMap<L>
  private var lane: Int = 0

  /// Whether all places fit in fixed point.
  static func canFollow(_ map: Affine) -> Bool {
    abs(map.a) + abs(map.b) + abs(map.c) + abs(map.d) < 16 && abs(map.tx) + abs(map.ty) < 1e8
  }

  init(_ sampler: Sampler<L>, through map: Affine, rows: Range<Int>, taps: UnsafeMutablePointer<Sampler<L>.Taps>) {
    self.sampler = sampler
    self.taps = taps
    points = PixelMap(Homography(map))
    let origin = map.move(Vector(0.5, 0.5)) - 0.5
    across = Axis(origin: origin.x, perColumn: map.a, perRow: map.c, last: sampler.lastColumn)
    down = Axis(origin: origin.y, perColumn: map.b, perRow: map.d, last: sampler.lastRow)
    func offset(right: Int, down: Int) -> Int {
      let x = Double(right)
      let y = Double(down)
      return (Int(x * map.b + y * map.d) * sampler.width + Int(x * map.a + y * map.c)) * 4
    }
    let lead = min(rows.count, 14)
    lookaheads = (offset(right: 0, down: lead), offset(right: Self.columnWidth, down: lead - rows.count))
    turningRow = rows.upperBound - lead
  }

  @inline(__always) mutating func start(_ span: Span) {
    let left = span.minX & -Self.columnWidth
    let (x, y) = (across.place(x: left, y: span.y), down.place(x: left, y: span.y))
    lane = span.y & 3
    lookahead = span.y < turningRow ? lookaheads.down : lookaheads.onward
    guard across.holds(x), down.holds(y) else { return Self.locateNearEdge(span, by: points, in: sampler, into: taps) }
    let corner = Int32(truncatingIfNeeded: (y >> 32) &* sampler.width &+ x >> 32)
    let width = Int32(truncatingIfNeeded: sampler.width)
    var u = Int32(truncatingIfNeeded: x >> 16 & 65535)
    var v = Int32(truncatingIfNeeded: y >> 16 & 65535)
    for index in 0..<Self.columnWidth / 16 {
      @inline(__always) func indices(_ columns: Ints, _ rows: Ints) -> Ints {
        let starts: Ints = ((rows &+ v) &>> 16) &* width
        return starts &+ ((columns &+ u) &>> 16) &+ corner
      }
      taps[index] = Sampler<L>.Taps(
        first: indices(across.steps.0, down.steps.0), second: indices(across.steps.1, down.steps.1),
        across: across.fractions(from: u), down: down.fractions(from: v))
      u = u &+ across.stride
      v = v &+ down.stride
    }
  }

  @inline(__always) func block(at x: Int) -> Block<L> {
    let own = taps + (x & (Self.columnWidth - 1)) >> 4
    // Every fourth pixel, another in each row, is enough to ask for nearly all lines that will be read.
    let indices = UnsafeRawPointer(own).assumingMemoryBound(to: Int32.self) + lane
    let ahead = sampler.pixels + lookahead
    for step in 0..<4 { L.prefetch(ahead + Int(indices[step &* 4]) &* 4) }
    return sampler.read(own.pointee)
  }

  /// There places must be clamped.
  @inline(never) private static func locateNearEdge(
    _ span: Span, by map: PixelMap<L>, in sampler: Sampler<L>, into taps: UnsafeMutablePointer<Sampler<L>.Taps>
  ) {
    var points = map
    points.start(row: span.y)
    for x in stride(from: span.minX, to: span.maxX, by: 16) {
      taps[(x & (columnWidth - 1)) >> 4] = sampler.locate(points.points(at: x), points.points(at: x &+ 8), shift: .zero)
    }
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
