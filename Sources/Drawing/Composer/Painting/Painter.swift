import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// Carries out the draws of one frame. Every pixel is computed from its coordinates, never by stepping from the edge of
/// a region, so regions may be cut any way.
final class Painter<L: Lanes> {
  let pool: BufferPool
  let rasterizer: Rasterizer
  let cache: ContentCache
  let bandPixels: Int
  let isOnOpaque: Bool
  /// Made when a band first needs them, so a layer that is covered costs nothing.
  var layers: [ObjectIdentifier: (surface: Surface, buffer: BufferPool.Buffer)] = [:]
  var projections: [ObjectIdentifier: Texture] = [:]
  var shaders: [ObjectIdentifier: ReadyShader] = [:]
  var dusts: [ObjectIdentifier: Dust<L>] = [:]
  /// What spoiled the frame. No shader runs after it.
  var fault: Diagnostic?
  private var kept: [BufferPool.Buffer] = []

  init(pool: BufferPool, rasterizer: Rasterizer, cache: ContentCache, bandPixels: Int, isOnOpaque: Bool) {
    (self.pool, self.rasterizer, self.cache) = (pool, rasterizer, cache)
    (self.bandPixels, self.isOnOpaque) = (bandPixels, isOnOpaque)
  }

  deinit {
    for layer in layers.values { pool.giveBack(layer.buffer) }
    for buffer in kept { pool.giveBack(buffer) }
  }

  /// Memory that lasts as long as the frame.
  func keptMemory(byteCount: Int) -> UnsafeMutableRawPointer {
    let buffer = pool.take(byteCount: byteCount)
    kept.append(buffer)
    return buffer.start
  }

  func keptSurface(_ bounds: PixelRect) -> Surface {
    Surface(bounds, planes: 4, in: keptMemory(byteCount: Surface.byteCount(bounds, planes: 4)))
  }

  /// The area's blocks, from the top down.
  func bands(of area: PixelRect) -> [PixelRect] {
    let whole = area.blockAligned
    let height = (bandPixels / max(whole.width, 1)).clamped(to: 1...64)
    return stride(from: whole.minY, to: whole.maxY, by: height).map {
      PixelRect(columns: whole.columns, rows: $0..<min($0 + height, whole.maxY))
    }
  }

  /// Paints the area from the top down and hands over each band, with up to `overlap` rows of the one before.
  func paintBands(_ draws: [Draw], over area: PixelRect, overlap: Int = 0, finished: (Surface) -> Void) {
    let bands = bands(of: area)
    guard var tallest = bands.first else { return }
    tallest.maxY += overlap
    var (surface, buffer) = pool.takeSurface(tallest)
    defer { pool.giveBack(buffer) }
    for band in bands {
      let top = band.minY
      let first = max(top - overlap, area.minY)
      if first < top {
        memmove(
          surface[surface.bounds.minY].address(band.minX), surface[first].address(band.minX),
          (top - first) * surface.rowStride * 2)
      }
      (surface.bounds.minY, surface.bounds.maxY) = (first, band.maxY)
      paint(draws, onto: surface, in: band, clearing: true)
      finished(surface)
    }
  }

  /// `region` is aligned to blocks.
  func paint(_ draws: [Draw], onto target: Surface, in region: PixelRect, clearing: Bool = false) {
    draws.withUnsafeBufferPointer { draws in
      let cover = draws.indices.last { draws[$0].opaque.contains(region) }
      if clearing, cover == nil { clear(target, in: region) }
      for index in (cover ?? 0)..<draws.count where draws[index].bounds.overlaps(region) {
        paint(draws[index].operation, onto: target, in: draws[index].bounds.intersection(region))
      }
    }
  }

  private func paint(_ operation: Draw.Operation, onto target: Surface, in region: PixelRect) {
    switch operation {
    case .fill(let fill): paint(fill, onto: target, in: region)
    case .shaded(let area): paint(area, onto: target, in: region)
    case .clipped(let shape, let content): paint(content, clippedTo: shape, onto: target, in: region)
    case .faded(let opacity, let content):
      let share = Words(repeating: Int16(opacity * 16384 + 0.5))
      paint(content, onto: target, in: region) { _, _ in share }
    case .masked(let mask, let content):
      withPainted(mask, in: region) { stencil in
        paint(content, onto: target, in: region) { x, y in Words(at: stencil[y].address(x, plane: 3)) }
      }
    case .blended(.normal, let content):
      withPainted(content, in: region) { combine($0, onto: target, in: region) { $0.over($1) } }
    case .blended(let mode, let content):
      withPainted(content, in: region) { combine($0, onto: target, in: region) { $0.blended(mode, onto: $1) } }
    case .filtered(let matrix, let content):
      let filter = ColorFilter<L>(matrix)
      withPainted(content, in: region) { combine($0, onto: target, in: region) { filter.apply(to: $0).over($1) } }
    }
  }

  @inline(__always) func withScratch(_ region: PixelRect, _ body: (Surface) -> Void) {
    let (surface, buffer) = pool.takeSurface(region)
    body(surface)
    pool.giveBack(buffer)
  }

  @inline(__always) private func withPainted(_ content: [Draw], in region: PixelRect, _ body: (Surface) -> Void) {
    withScratch(region) { scratch in
      paint(content, onto: scratch, in: region, clearing: true)
      body(scratch)
    }
  }

  /// Paints the content and keeps a share of the change.
  @inline(__always)
  private func paint(_ content: [Draw], onto target: Surface, in region: PixelRect, share: (Int, Int) -> Words) {
    withScratch(region) { saved in
      region.forEachBlock { x, y in saved[y].store(target[y].load(x) as Block<L>, at: x) }
      paint(content, onto: target, in: region)
      region.forEachBlock { x, y in
        target[y].store((saved[y].load(x) as Block<L>).mixed(with: target[y].load(x), by: share(x, y)), at: x)
      }
    }
  }

  /// Only blocks that are not wholly inside the clip are saved and restored.
  private func paint(_ content: [Draw], clippedTo shape: Shape, onto target: Surface, in whole: PixelRect) {
    if shape.interior.contains(whole) { return paint(content, onto: target, in: whole) }
    let coverage = rasterizer.coverage(of: shape, in: whole, lanes: L.self)
    defer { pool.giveBack(coverage.buffer) }
    let region = coverage.bounds
    guard !region.isEmpty else { return }
    withScratch(region) { saved in
      coverage.forEachOpenBlock(in: region) { x, y, _ in saved[y].store(target[y].load(x) as Block<L>, at: x) }
      paint(content, onto: target, in: region)
      coverage.forEachOpenBlock(in: region) { x, y, share in
        target[y].store((saved[y].load(x) as Block<L>).mixed(with: target[y].load(x), by: share), at: x)
      }
    }
  }

  /// Blocks in which the source is clear are left alone.
  @inline(__always)
  private func combine(
    _ source: Surface, onto target: Surface, in region: PixelRect, by rule: (Block<L>, Block<L>) -> Block<L>
  ) {
    region.forEachBlock { x, y in
      let block: Block<L> = source[y].load(x)
      let presence = block.greatest
      if L.isZero(presence) { return }
      let below: Block<L> = target[y].load(x)
      target[y].store(below.replaced(with: rule(block, below), where: (.zero &- presence) &>> 15), at: x)
    }
  }

  func clear(_ target: Surface, in region: PixelRect) {
    region.forEachBlock { x, y in target[y].store(Block<L>.clear, at: x) }
  }
}

extension PixelRect {
  /// Visits the left pixel of each block.
  @inline(__always) func forEachBlock(_ body: (_ x: Int, _ y: Int) -> Void) {
    for y in rows { forBlocks(from: minX, to: maxX) { body($0, y) } }
  }
}

@inline(__always) func forBlocks(from start: Int, to end: Int, _ body: (_ x: Int) -> Void) {
  var x = start
  while x < end {
    body(x)
    x &+= 16
  }
}

extension Coverage {
  var bounds: PixelRect {
    spans.reduce(.empty) { $0.union(PixelRect(minX: $1.minX, minY: $1.y, maxX: $1.maxX, maxY: $1.y + 1)) }
  }

  /// Visits the blocks that are not wholly covered, with their coverage.
  @inline(__always) func forEachOpenBlock(in region: PixelRect, _ body: (Int, Int, Words) -> Void) {
    var next = 0
    for y in region.rows {
      var done = region.minX
      while next < spans.count, case let span = spans[next], span.y == y {
        forBlocks(from: done, to: span.minX) { body($0, y, .zero) }
        if let shares = span.coverage {
          forBlocks(from: span.minX, to: span.maxX) { body($0, y, Words(at: shares + $0)) }
        }
        (done, next) = (span.maxX, next + 1)
      }
      forBlocks(from: done, to: region.maxX) { body($0, y, .zero) }
    }
  }
}
