import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// The stages of one blur, each a filter of the one before.
private final class BlurJob {
  struct Stage {
    let surface: Surface
    let across: RowFilter
    let down: ColumnFilter
    var isConvolved: Bool { if case .convolve = down { true } else { false } }
  }

  let sharedJob: SharedJob = SharedJob()
  /// None if the result was found in the cache.
  var stages: [Stage] = []
  /// The result, if the cache has it or is to have it.
  var stored: StoredSurface?
}

extension Painter {
  /// The finished layer, at its full width but still at the height of the grid that was convolved.
  func blurred(_ layer: BlurLayer) -> Surface {
    if let done = layers[ObjectIdentifier(layer)] { return done }
    let key = paintState.key(for: layer.digest)
    var lent: [BufferPool.Buffer] = []
    defer { for buffer in lent { pool.giveBack(buffer) } }
    let job = paintState.job(for: layer) { setUp(layer, key: key, lending: &lent) }
    var sharedJob = job.sharedJob
    for (index, stage) in job.stages.enumerated() {
      let pieces = paintState.pieces(of: stage.surface.bounds)
      sharedJob.step(pieces: pieces.count) { piece in
        let target = stage.surface.cropped(to: pieces[piece])
        let filter = SeparableFilter<L>(across: stage.across, down: stage.down, pool: pool)
        guard index > 0 else {
          return fillingCache(if: job.stored != nil) { paint(layer, through: filter, onto: target) }
        }
        filter.apply(from: job.stages[index - 1].surface, to: target)
        if stage.isConvolved, case .glass(let matrix, let tint) = layer.finish { frost(target, matrix, tint: tint) }
      }
    }
    if !lent.isEmpty, let stored = job.stored { cache.keep(stored, for: key) }
    let result = job.stored?.surface ?? job.stages[job.stages.count - 1].surface
    layers[ObjectIdentifier(layer)] = result
    return result
  }

  /// Adds the memory of all stages but the last to `lent`.
  private func setUp(_ layer: BlurLayer, key: Digest, lending lent: inout [BufferPool.Buffer]) -> BlurJob {
    let job = BlurJob()
    job.stored = cache.find(key)
    if job.stored != nil { return job }
    let x = layer.blur.x
    let y = layer.blur.y
    var steps: [(bounds: PixelRect, across: RowFilter, down: ColumnFilter)] = []
    for level in 0..<max(x.halvings, y.halvings, 1) {
      let across = level < x.halvings
      let down = level < y.halvings
      let bounds = (steps.last?.bounds ?? layer.source).halved(across: across, down: down)
      steps.append((bounds, across ? .halve : .keep, down ? .halve : .keep))
    }
    let rows = y.coarse(layer.bounds.rows, level: y.doublings)
    func grid(_ level: Int) -> PixelRect {
      PixelRect(columns: x.coarse(layer.bounds.columns, level: level), rows: rows)
    }
    steps.append((grid(x.doublings), .convolve(Taps(x)), .convolve(Taps(y))))
    steps += (0..<x.doublings).reversed().map { (grid($0), .double, .keep) }
    if cache.admits(key, byteCount: Surface.byteCount(grid(0), planes: layer.planes)) {
      job.stored = StoredSurface(grid(0), planes: layer.planes)
    }
    for (index, step) in steps.enumerated() {
      let surface: Surface
      if index == steps.count - 1 {
        surface = job.stored?.surface ?? keptSurface(step.bounds, planes: layer.planes)
      } else {
        let isInPlace = index == 0 && layer.isPaintedInPlace
        let (whole, buffer) = pool.takeSurface(isInPlace ? step.bounds.blockAligned : step.bounds, planes: layer.planes)
        surface = whole.cropped(to: step.bounds)
        lent.append(buffer)
      }
      job.stages.append(BlurJob.Stage(surface: surface, across: step.across, down: step.down))
    }
    return job
  }

  /// The first halving takes each band while it is in the cache, so a wide blur never holds its content at full size.
  private func paint(_ layer: BlurLayer, through filter: SeparableFilter<L>, onto target: Surface) {
    if layer.isPaintedInPlace {
      for band in bands(of: target.bounds) { paint(layer.content, onto: target, in: band, clearing: true) }
      return
    }
    let down = layer.blur.y.halvings > 0
    let wanted = target.bounds
    let rows = down ? 2 * wanted.minY - 1..<2 * wanted.maxY + 1 : wanted.rows
    let source = PixelRect(columns: layer.source.columns, rows: rows).clamped(to: layer.source)
    var ready = wanted
    paintBands(layer.content, over: source, overlap: down ? 3 : 0) { band in
      let end = band.bounds.maxY
      ready.maxY = end == source.maxY ? wanted.maxY : down ? (end - 1) >> 1 : end
      guard !ready.isEmpty else { return }
      let painted = band.cropped(to: band.bounds.intersection(source))
      filter.apply(from: layer.planes == 1 ? painted.alphaPlane : painted, to: target.cropped(to: ready))
      ready.minY = ready.maxY
    }
  }

  private func frost(_ surface: Surface, _ matrix: ColorMatrix, tint: Color) {
    let filter = MatrixFilter<L>(matrix)
    let cover = Block<L>(repeating: tint.pixel)
    surface.bounds.forEachBlock { x, y in surface[y].store(cover.over(filter.apply(to: surface[y].load(x))), at: x) }
  }
}

extension BlurLayer {
  fileprivate var isPaintedInPlace: Bool { planes == 4 && blur.x.halvings == 0 && blur.y.halvings == 0 }
}
