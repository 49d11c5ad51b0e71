import FlipbookCore
import FlipbookRaster

/// The particles of some rows of a cloud's cells, sorted into strips of pixel rows.
final class SortedSprites {
  static var stripShift: Int { 5 }
  static var stripHeight: Int { 1 << stripShift }
  /// A few seconds of work.
  static var mostTiles: Int { 1 << 26 }
  /// Each step runs over this many vectors of cells before the next begins, so that the processor can overlap them.
  private static var batchLength: Int { 16 }

  let cellRows: Range<Int>
  /// Has room for all of its cells.
  let sprites: UnsafeMutablePointer<Sprite>
  /// The sprites that touch each strip of the cloud, in the order of their cells.
  private(set) var strips: [[Int32]] = []
  private(set) var count: Int = 0
  /// How many of the kernel's tiles they come to. Sorting stops once they are too many.
  private(set) var tiles: Int = 0

  init(cellRows: Range<Int>, sprites: UnsafeMutablePointer<Sprite>) {
    self.cellRows = cellRows
    self.sprites = sprites
  }

  func sort<L: Lanes>(_ cloud: ParticleCloud, pool: BufferPool, lanes: L.Type) {
    switch cloud.source {
    case .cells(let cells): sort(cells, within: cloud.bounds, pool: pool, lanes: lanes)
    case .listed(let listed, _): sort(listed, within: cloud.bounds)
    }
  }

  private func sort(_ listed: [Sprite], within bounds: PixelRect) {
    let top = bounds.minY >> Self.stripShift
    var strips = [[Int32]](repeating: [], count: bounds.height / Self.stripHeight + 2)
    var tiles = 0
    sprites.initialize(from: listed, count: listed.count)
    for index in listed.indices {
      let (first, end) = (sprites[index].first, sprites[index].end)
      for strip in Int(first.y) >> Self.stripShift...Int(end.y - 1) >> Self.stripShift {
        strips[strip - top].append(Int32(truncatingIfNeeded: index))
      }
      tiles += Int(end.x - first.x + 3) / 4 * (Int(end.y - first.y + 3) / 4)
    }
    (self.strips, self.tiles, count) = (strips, tiles, listed.count)
  }

  private func sort<L: Lanes>(_ cloud: ParticleCloud.Cells, within bounds: PixelRect, pool: BufferPool, lanes: L.Type) {
    let buffers = (
      pool.take(byteCount: Self.batchLength * MemoryLayout<Particles>.stride),
      pool.take(byteCount: Self.batchLength * MemoryLayout<Sprites>.stride)
    )
    defer { for buffer in [buffers.0, buffers.1] { pool.giveBack(buffer) } }
    let particles = buffers.0.start.bindMemory(to: Particles.self, capacity: Self.batchLength)
    let batches = buffers.1.start.bindMemory(to: Sprites.self, capacity: Self.batchLength)
    let motion = ParticleMotion<L>(cloud.grid)
    let maker = SpriteMaker<L>(cloud, within: bounds)
    let columns = cloud.grid.columns
    let sprites = sprites
    let top = Int32(clamping: bounds.minY & -Self.stripHeight)
    let shift = Int32(Self.stripShift)
    var strips = [[Int32]](repeating: [], count: bounds.height / Self.stripHeight + 2)
    var count = 0
    var tiles = 0
    defer {
      self.strips = strips
      self.count = count
      self.tiles = tiles
    }
    for row in cellRows {
      for start in stride(from: 0, to: columns, by: 8 * Self.batchLength) {
        let length = min(8 * Self.batchLength, columns - start)
        let vectors = 0..<(length + 7) / 8
        for index in vectors { particles[index] = motion.particles(row: row, column: start + 8 * index) }
        for index in vectors { batches[index] = maker.sprites(for: particles[index]) }
        for index in vectors {
          let batch = batches + index
          let lanes = min(8, length &- 8 &* index)
          let first = batch.pointee.first
          let end = batch.pointee.end
          let area: Ints = ((end.x &- first.x &+ 3) &>> 2) &* ((end.y &- first.y &+ 3) &>> 2)
          let upper = (first.y &- top) &>> shift
          let lower = (end.y &- 1 &- top) &>> shift
          for lane in 0..<lanes where area[lane] > 0 && batch.pointee.opacity[lane] >= 1 {
            for strip in Int(upper[lane])...Int(lower[lane]) { strips[strip].append(Int32(truncatingIfNeeded: count)) }
            sprites[count] = Sprite(batch, lane: lane)
            count &+= 1
            tiles &+= Int(area[lane])
          }
        }
        guard tiles <= Self.mostTiles else { return }
      }
    }
  }
}

extension Diagnostic {
  static var tooManyParticles: Diagnostic {
    Diagnostic(
      rule: "too-many-particles", "the particles of one frame cover more than a billion pixels in all",
      hint: "make them smaller or fewer")
  }
}
