import FlipbookCore
import FlipbookRaster

/// The particles of one cloud, sorted into strips of rows. One strip is drawn at a time, so its pixels stay in the cache.
final class Dust<L: Lanes> {
  private static var stripShift: Int32 { 5 }
  private static var stripHeight: Int { 1 << stripShift }
  /// A few seconds of work.
  private static var mostTiles: Int { 1 << 26 }

  private let cloud: ParticleCloud
  private let picture: Texture.Level
  private let sprites: UnsafeMutablePointer<Sprite>
  private let queue: UnsafeMutablePointer<SpriteKernel<L>.Tile>
  private let pixels: UnsafeMutablePointer<Int16>
  /// A tile may run three pixels past the right and bottom edges.
  private let rowStride: Int
  /// The sprites that touch each strip, in the order of their cells.
  private var strips: [[Int32]]
  private var drawnStrip: Int?

  /// `memory` lends bytes for as long as the dust is used.
  init(_ cloud: ParticleCloud, picture: Texture.Level, memory: (Int) -> UnsafeMutableRawPointer) throws(Diagnostic) {
    func take<Value>(_ count: Int) -> UnsafeMutablePointer<Value> {
      memory(count * MemoryLayout<Value>.stride).bindMemory(to: Value.self, capacity: count)
    }
    let (grid, bounds) = (cloud.grid, cloud.bounds)
    (self.cloud, self.picture, rowStride) = (cloud, picture, (bounds.width + 8) * 4)
    (sprites, queue) = (take(grid.columns * grid.rows), take(SpriteKernel<L>.queueLength))
    pixels = take((bounds.width + 8) * 4 * (Self.stripHeight + 3))
    strips = try Self.sort(cloud, into: sprites, particles: take(Self.batchLength), batches: take(Self.batchLength))
  }

  /// Where column 0 of the row would be, with the four channels of each pixel together.
  @inline(__always) func row(_ y: Int) -> UnsafePointer<Int16> {
    let (strip, offset) = (y - cloud.bounds.minY).quotientAndRemainder(dividingBy: Self.stripHeight)
    if strip != drawnStrip { draw(strip) }
    return UnsafePointer(pixels + (offset * rowStride - cloud.bounds.minX * 4))
  }

  private func draw(_ strip: Int) {
    drawnStrip = strip
    pixels.update(repeating: 0, count: rowStride * (Self.stripHeight + 3))
    let top = cloud.bounds.minY + strip * Self.stripHeight
    picture.pixels.withUnsafeBytes { bytes in
      guard let texels = bytes.baseAddress else { return }
      var kernel = SpriteKernel<L>(
        origin: pixels - (top * rowStride + cloud.bounds.minX * 4), rowStride: rowStride,
        sampler: Sampler(pixels: texels, width: picture.width, height: picture.height, grid: Footprint(.identity).fine),
        toTexture: FloatAffine(cloud.toPixels.then(.translation(-cloud.picture.bounds.rect.origin))), queue: queue)
      strips[strip].withUnsafeBufferPointer { kernel.draw($0, of: sprites, rows: top..<top + Self.stripHeight) }
    }
  }

  /// Each step runs over this many vectors of cells before the next begins, so that the processor can overlap them.
  private static var batchLength: Int { 16 }

  private static func sort(
    _ cloud: ParticleCloud, into sprites: UnsafeMutablePointer<Sprite>, particles: UnsafeMutablePointer<Particles>,
    batches: UnsafeMutablePointer<Sprites>
  ) throws(Diagnostic) -> [[Int32]] {
    let (motion, maker, columns) = (ParticleMotion<L>(cloud.grid), SpriteMaker<L>(cloud), cloud.grid.columns)
    var strips = [[Int32]](repeating: [], count: cloud.bounds.height / stripHeight + 1)
    var (count, tiles, top) = (0, 0, Int32(clamping: cloud.bounds.minY))
    for row in 0..<cloud.grid.rows {
      for start in stride(from: 0, to: columns, by: 8 * batchLength) {
        let length = min(8 * batchLength, columns - start)
        let vectors = 0..<(length + 7) / 8
        for index in vectors { particles[index] = motion.particles(row: row, column: start + 8 * index) }
        for index in vectors { batches[index] = maker.sprites(for: particles[index]) }
        for index in vectors {
          let (batch, lanes) = (batches + index, min(8, length &- 8 &* index))
          let (first, end) = (batch.pointee.first, batch.pointee.end)
          let area: Ints = ((end.x &- first.x &+ 3) &>> 2) &* ((end.y &- first.y &+ 3) &>> 2)
          let (upper, lower) = ((first.y &- top) &>> stripShift, (end.y &- 1 &- top) &>> stripShift)
          for lane in 0..<lanes where area[lane] > 0 && batch.pointee.opacity[lane] >= 1 {
            for strip in Int(upper[lane])...Int(lower[lane]) { strips[strip].append(Int32(truncatingIfNeeded: count)) }
            sprites[count] = Sprite(batch, lane: lane)
            count &+= 1
            tiles &+= Int(area[lane])
          }
        }
        guard tiles <= mostTiles else {
          throw Diagnostic(
            rule: "too-much-dust", "the particles of one frame cover more than a billion pixels in all",
            hint: "lower `endScale` or `maximumParticleCount`")
        }
      }
    }
    return strips
  }
}

struct DustShading<L: Lanes>: Shading {
  let dust: Dust<L>
  var row: UnsafePointer<Int16>?

  @inline(__always) mutating func start(_ span: Span) { row = dust.row(span.y) }

  @inline(__always) func block(at x: Int) -> Block<L> {
    guard let at = row?.advanced(by: x &* 4) else { return .clear }
    let (a, b, c, d) = (Words(at: at), Words(at: at + 16), Words(at: at + 32), Words(at: at + 48))
    if L.isZero(a | b | c | d) { return .clear }
    let (left, right) = (L.deinterleave(a, b), L.deinterleave(c, d))
    let ((red, blue), (green, alpha)) = (L.deinterleave(left.even, right.even), L.deinterleave(left.odd, right.odd))
    return Block(red, green, blue, alpha)
  }
}

extension Painter {
  /// `nil` once the frame has a fault.
  func dust(of cloud: ParticleCloud) -> Dust<L>? {
    guard fault == nil else { return nil }
    if let dust = dusts[ObjectIdentifier(cloud)] { return dust }
    do {
      let dust = try Dust<L>(cloud, picture: texture(of: cloud.picture).level(0), memory: keptMemory)
      dusts[ObjectIdentifier(cloud)] = dust
      return dust
    } catch {
      fault = error
      return nil
    }
  }
}
