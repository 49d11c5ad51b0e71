import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension Painter {
  private typealias Stage = (surface: Surface, buffer: BufferPool.Buffer)

  /// The finished layer, at its full width but still at the height of the grid that was convolved.
  func blurred(_ layer: BlurLayer) -> Surface {
    if let done = layers[ObjectIdentifier(layer)] { return done.surface }
    let (x, y) = (layer.blur.x, layer.blur.y)
    var stage = paintReduced(layer)
    func advance(to bounds: PixelRect, across: RowFilter, down: ColumnFilter) {
      let next = pool.takeSurface(bounds, planes: stage.surface.planes)
      SeparableFilter<L>(across: across, down: down, pool: pool).apply(from: stage.surface, to: next.surface)
      pool.giveBack(stage.buffer)
      stage = next
    }
    for level in stride(from: 1, to: max(x.halvings, y.halvings), by: 1) {
      let (across, down) = (level < x.halvings, level < y.halvings)
      advance(
        to: stage.surface.bounds.halved(across: across, down: down), across: across ? .halve : .keep,
        down: down ? .halve : .keep)
    }
    let rows = y.coarse(layer.bounds.rows, level: y.doublings)
    advance(
      to: PixelRect(columns: x.coarse(layer.bounds.columns, level: x.doublings), rows: rows),
      across: .convolve(Taps(x)), down: .convolve(Taps(y)))
    if case .glass(let matrix, let tint) = layer.finish {
      let (filter, cover, surface) = (ColorFilter<L>(matrix), Block<L>(repeating: tint.pixel), stage.surface)
      surface.bounds.forEachBlock { x, y in surface[y].store(cover.over(filter.apply(to: surface[y].load(x))), at: x) }
    }
    for level in (0..<x.doublings).reversed() {
      advance(
        to: PixelRect(columns: x.coarse(layer.bounds.columns, level: level), rows: rows), across: .double, down: .keep)
    }
    layers[ObjectIdentifier(layer)] = stage
    return stage.surface
  }

  /// The first halving takes each band while it is in the cache, so a wide blur never holds its content at full size.
  private func paintReduced(_ layer: BlurLayer) -> Stage {
    let (across, down, source) = (layer.blur.x.halvings > 0, layer.blur.y.halvings > 0, layer.source)

    var ready = source.halved(across: across, down: down)
    let stage = pool.takeSurface(ready, planes: layer.planes)
    let filter = SeparableFilter<L>(across: across ? .halve : .keep, down: down ? .halve : .keep, pool: pool)
    paintBands(layer.content, over: source, overlap: down ? 3 : 0) { band in
      let end = band.bounds.maxY
      ready.maxY = end == source.maxY ? stage.surface.bounds.maxY : down ? (end - 1) >> 1 : end
      guard !ready.isEmpty else { return }
      let painted = band.cropped(to: band.bounds.intersection(source))
      filter.apply(from: layer.planes == 1 ? painted.alphaPlane : painted, to: stage.surface.cropped(to: ready))
      ready.minY = ready.maxY
    }
    return stage
  }
}

extension PixelRect {
  /// Reaches out to the first pixels that are made of edge pixels alone, so that those can be carried on in turn.
  fileprivate func halved(across: Bool, down: Bool) -> PixelRect {
    func half(_ range: Range<Int>) -> Range<Int> { (range.lowerBound - 2) >> 1..<((range.upperBound + 1) >> 1) + 1 }
    return PixelRect(columns: across ? half(columns) : columns, rows: down ? half(rows) : rows)
  }
}
