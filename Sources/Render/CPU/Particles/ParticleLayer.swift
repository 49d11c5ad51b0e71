import FlipbookCore
import FlipbookRaster

/// One thread's pixels of a cloud. One strip is drawn at a time, so they stay in the cache.
final class ParticleLayer<L: Lanes> {
  private let cloud: ParticleCloud
  private let picture: Texture.Level
  private let parts: [SortedSprites]
  private let queue: UnsafeMutablePointer<SpriteKernel<L>.Tile>
  private let pixels: UnsafeMutablePointer<Int16>
  /// A tile may run three pixels past the right and bottom edges.
  private let rowStride: Int
  @exclusivity(unchecked) private var drawnStrip: Int?

  /// `memory` lends bytes for as long as the dust is used.
  init(_ cloud: ParticleCloud, picture: Texture.Level, parts: [SortedSprites], memory: (Int) -> UnsafeMutableRawPointer)
  {
    func take<Value>(_ count: Int) -> UnsafeMutablePointer<Value> {
      memory(count * MemoryLayout<Value>.stride).bindMemory(to: Value.self, capacity: count)
    }
    (self.cloud, self.picture, self.parts, rowStride) = (cloud, picture, parts, (cloud.bounds.width + 8) * 4)
    queue = take(SpriteKernel<L>.queueLength)
    pixels = take((cloud.bounds.width + 8) * 4 * (SortedSprites.stripHeight + 3))
  }

  /// Where column 0 of the row would be, with the four channels of each pixel together.
  @inline(__always) func row(_ y: Int) -> UnsafePointer<Int16> {
    let strip = y >> SortedSprites.stripShift
    let offset = y & (SortedSprites.stripHeight - 1)
    if strip != drawnStrip { draw(strip) }
    return UnsafePointer(pixels + (offset * rowStride - cloud.bounds.minX * 4))
  }

  private func draw(_ strip: Int) {
    drawnStrip = strip
    let height = SortedSprites.stripHeight
    let index = strip - cloud.bounds.minY >> SortedSprites.stripShift
    pixels.update(repeating: 0, count: rowStride * (height + 3))
    let top = strip * height
    picture.pixels.withUnsafeBytes { bytes in
      guard let texels = bytes.baseAddress else { return }
      var kernel = SpriteKernel<L>(
        origin: pixels - (top * rowStride + cloud.bounds.minX * 4), rowStride: rowStride,
        sampler: Sampler(pixels: texels, width: picture.width, height: picture.height, grid: Footprint(.identity).fine),
        toTexture: FloatAffine(cloud.toTexture), queue: queue)
      for part in parts {
        part.strips[index].withUnsafeBufferPointer { kernel.draw($0, of: part.sprites, rows: top..<top + height) }
      }
    }
  }
}

struct DustShading<L: Lanes>: Shading {
  let dust: ParticleLayer<L>
  var row: UnsafePointer<Int16>?

  @inline(__always) mutating func start(_ span: Span) { row = dust.row(span.y) }

  @inline(__always) func block(at x: Int) -> Block<L> {
    guard let at = row?.advanced(by: x &* 4) else { return .clear }
    let a = Words(at: at)
    let b = Words(at: at + 16)
    let c = Words(at: at + 32)
    let d = Words(at: at + 48)
    if L.isZero(a | b | c | d) { return .clear }
    let left = L.deinterleave(a, b)
    let right = L.deinterleave(c, d)
    let ((red, blue), (green, alpha)) = (L.deinterleave(left.even, right.even), L.deinterleave(left.odd, right.odd))
    return Block(red, green, blue, alpha)
  }
}

private final class DustJob {
  let sharedJob: SharedJob = SharedJob()
  let parts: [SortedSprites]

  init(parts: [SortedSprites]) { self.parts = parts }
}

extension Painter {
  /// `nil` once the frame has an error.
  func dust(of cloud: ParticleCloud) -> ParticleLayer<L>? {
    guard error == nil else { return nil }
    if let dust = dusts[ObjectIdentifier(cloud)] { return dust }
    let job = paintState.job(for: cloud) {
      let cells = cloud.particles
      let memory = keptMemory(byteCount: cells.area * MemoryLayout<Sprite>.stride)
      let sprites = memory.bindMemory(to: Sprite.self, capacity: cells.area)
      return DustJob(
        parts: paintState.pieces(of: cells).map {
          SortedSprites(cellRows: $0.rows, sprites: sprites + $0.minY * cells.width)
        }
      )
    }
    var sharedJob = job.sharedJob
    sharedJob.step(pieces: job.parts.count) { job.parts[$0].sort(cloud, pool: pool, lanes: L.self) }
    guard job.parts.reduce(0, { $0 + $1.tiles }) <= SortedSprites.mostTiles else {
      error = .tooManyParticles
      return nil
    }
    guard let picture = texture(of: cloud.picture)?.level(0) else { return nil }
    let dust = ParticleLayer<L>(cloud, picture: picture, parts: job.parts, memory: keptMemory)
    dusts[ObjectIdentifier(cloud)] = dust
    return dust
  }
}
