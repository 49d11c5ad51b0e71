import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// Carries out the draws of one frame. Every pixel is computed from its coordinates, never by stepping from the edge of
/// a region, so regions may be cut any way.
final class Painter<L: Lanes> {
  let paintState: FramePaintState
  let pool: BufferPool
  let rasterizer: Rasterizer
  let cache: ContentCache
  let isOnOpaque: Bool
  /// Made when a band first needs them, so a layer that is covered costs nothing.
  @exclusivity(unchecked) var layers: [ObjectIdentifier: Surface] = [:]
  var strips: [Digest: (surface: Surface, owner: StoredSurface?)] = [:]
  var projections: [ObjectIdentifier: Texture] = [:]
  var shaders: [ObjectIdentifier: ReadyShader] = [:]
  var dusts: [ObjectIdentifier: ParticleLayer<L>] = [:]
  /// What spoiled the frame. No shader runs after it.
  var error: Diagnostic?
  @exclusivity(unchecked) var isFillingCache: Bool = false
  private let clock: ViewClock
  private var kept: [BufferPool.Buffer] = []

  init(paintState: FramePaintState, scratch: ThreadScratch) {
    self.paintState = paintState
    cache = paintState.cache
    isOnOpaque = paintState.isOnOpaque
    pool = scratch.pool
    rasterizer = scratch.rasterizer
    clock = scratch.clock
  }

  deinit { for buffer in kept { pool.giveBack(buffer) } }

  /// Memory that lasts as long as the frame.
  func keptMemory(byteCount: Int) -> UnsafeMutableRawPointer {
    let buffer = pool.take(byteCount: byteCount)
    kept.append(buffer)
    return buffer.start
  }

  func keptSurface(_ bounds: PixelRect, planes: Int = 4) -> Surface {
    Surface(bounds, planes: planes, in: keptMemory(byteCount: Surface.byteCount(bounds, planes: planes)))
  }

  /// The area's blocks, from the top down, cut at the multiples of a power of two.
  func bands(of area: PixelRect) -> [PixelRect] {
    let whole = area.blockAligned
    let height = bandHeight(width: whole.width)
    return stride(from: whole.minY & -height, to: whole.maxY, by: height).map {
      PixelRect(columns: whole.columns, rows: max($0, whole.minY)..<min($0 + height, whole.maxY))
    }
  }

  private func bandHeight(width: Int) -> Int {
    let most = min(max(paintState.bandPixels / 8 * 9 / max(width, 1), 1), 64)
    return 1 << (Int.bitWidth - 1 - most.leadingZeroBitCount)
  }

  /// Paints the area from the top down and hands over each band, with up to `overlap` rows of the one before.
  func paintBands(_ draws: [Draw], over area: PixelRect, overlap: Int = 0, finished: (Surface) -> Void) {
    draws.withUnsafeBufferPointer { paintBands($0, over: area, overlap: overlap, finished: finished) }
  }

  func paintBands(
    _ draws: UnsafeBufferPointer<Draw>, over area: PixelRect, overlap: Int = 0, finished: (Surface) -> Void
  ) {
    let bands = bands(of: area)
    guard var tallest = bands.first else { return }
    tallest.maxY = tallest.minY + bandHeight(width: tallest.width) + overlap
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
      surface.bounds.minY = first
      surface.bounds.maxY = band.maxY
      paint(draws, onto: surface, in: band, clearing: true)
      finished(surface)
    }
  }

  /// `region` is aligned to blocks.
  func paint(_ draws: [Draw], onto target: Surface, in region: PixelRect, clearing: Bool = false) {
    draws.withUnsafeBufferPointer { paint($0, onto: target, in: region, clearing: clearing) }
  }

  func paint(_ draws: UnsafeBufferPointer<Draw>, onto target: Surface, in region: PixelRect, clearing: Bool) {
    let cover = draws.indices.last { draws[$0].bounds.contains(region) && hides(draws[$0], region) }
    var first = cover ?? 0
    if clearing, let end = paintStill(draws, from: first, onto: target, in: region) {
      first = end
    } else if clearing, cover == nil {
      clear(target, in: region)
    }
    for index in first..<draws.count where draws[index].bounds.overlaps(region) {
      let part = draws[index].bounds.intersection(region)
      guard let view = draws[index].view else {
        paint(draws[index].operation, onto: target, in: part)
        continue
      }
      let outer = clock.charge(view)
      let wasSound = error == nil
      paint(draws[index].operation, onto: target, in: part)
      if wasSound { error = error?.located(at: view.mark.written.span) }
      clock.charge(outer)
    }
  }

  private func hides(_ draw: Draw, _ region: PixelRect) -> Bool {
    if draw.opaque.contains(region) { return true }
    guard region.area >= 2048, draw.opaque.isEmpty, case .fill(let fill) = draw.operation else { return false }
    return fill.hides && rasterizer.isCovered(region, by: fill.shape)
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
      let filter = MatrixFilter<L>(matrix)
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
      copy(target, to: saved, in: region)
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

  func copy(_ source: Surface, to target: Surface, in region: PixelRect) {
    region.forEachBlock { x, y in target[y].store(source[y].load(x) as Block<L>, at: x) }
  }

  func clear(_ target: Surface, in region: PixelRect) {
    region.forEachBlock { x, y in target[y].store(Block<L>.clear, at: x) }
  }
}
