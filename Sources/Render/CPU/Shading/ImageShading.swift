import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension Brush {
  /// `map` takes pixels to the texture's.
  func fill(_ coverage: Coverage, with texture: Texture, through map: Homography) {
    let points = PixelMap<L>(map)
    let area = coverage.bounds
    let affine = map.affine
    let uniform = affine.map(Footprint.init)
    if let affine, let uniform, uniform.isOneTap, affine.b != 0 || affine.c != 0, TurnedShading<L>.canFollow(affine) {
      return withSampler(texture, uniform.fine) { fill(coverage.spans, within: area, with: $0, through: affine) }
    }
    // A turned image is read in narrow strips, which the processor cannot foresee. Perspective needs small cells.
    let isTurned = abs(affine?.b ?? 0) > 0.05
    let isUpright = affine?.b == 0 && affine?.c == 0
    let (width, height) = affine == nil ? Footprint.cell : (isTurned ? 64 : 1 << 16, 1 << 16)
    var pieces: [Span] = []
    for top in stride(from: area.minY & -height, to: area.maxY, by: height) {
      for left in stride(from: area.minX & -width, to: area.maxX, by: width) {
        let cell = PixelRect(minX: left, minY: top, maxX: left + width, maxY: top + height)
        pieces.removeAll(keepingCapacity: true)
        for span in coverage.spans where span.minX < cell.maxX && span.maxX > left && cell.rows.contains(span.y) {
          pieces.append(
            Span(y: span.y, minX: max(span.minX, left), maxX: min(span.maxX, cell.maxX), coverage: span.coverage))
        }
        guard !pieces.isEmpty else { continue }
        let footprint = uniform ?? Footprint(map.derivative(at: cell.rect.center))
        withSampler(texture, footprint.fine) { fine in
          if isTurned, let affine {
            fine.prefetch(PixelRect(columns: cell.maxX..<cell.maxX + width, rows: area.rows), through: affine)
          }
          withSampler(texture, footprint.coarseShare > 0 ? footprint.coarse : footprint.fine) { coarse in
            let share = Int16(footprint.coarseShare * 16384)
            let shading = ReducedShading(points: points, fine: fine, coarse: coarse, coarseShare: share)
            pieces.withUnsafeBufferPointer { fill($0, with: shading, isUpright: isUpright, width: area.width) }
          }
        }
      }
    }
  }

  /// Picks the quickest way to the shading's colours. No span is longer than `width`.
  private func fill(_ spans: UnsafeBufferPointer<Span>, with shading: ReducedShading<L>, isUpright: Bool, width: Int) {
    let fine = shading.fine
    let coarse = shading.coarse
    if isUpright, coarse.width >= 8 {
      let lines = pool.take(byteCount: (fine.width + coarse.width) * 4)
      fill(spans, with: UprightShading(shading, lines: lines.start))
      pool.giveBack(lines)
    } else if shading.coarseShare == 0, fine.grid.columns * fine.grid.rows == 1 {
      let buffer = pool.take(byteCount: width / 16 * MemoryLayout<Sampler<L>.Taps>.stride)
      let taps = buffer.start.assumingMemoryBound(to: Sampler<L>.Taps.self)
      fill(spans, with: BilinearShading(points: shading.points, sampler: fine, taps: taps))
      pool.giveBack(buffer)
    } else {
      fill(spans, with: shading)
    }
  }

  @inline(__always) private func withSampler(_ texture: Texture, _ grid: Footprint.Grid, _ body: (Sampler<L>) -> Void) {
    let level = texture.level(grid.level)
    level.pixels.withUnsafeBytes { bytes in
      guard let pixels = bytes.baseAddress else { return }
      body(Sampler(pixels: pixels, width: level.width, height: level.height, grid: grid))
    }
  }
}

/// Locates a whole span before reading any of it, so that the reads need not wait for their addresses.
private struct BilinearShading<L: Lanes>: Shading {
  var points: PixelMap<L>
  let sampler: Sampler<L>
  let taps: UnsafeMutablePointer<Sampler<L>.Taps>
  var left: Int = 0

  @inline(__always) mutating func start(_ span: Span) {
    points.start(row: span.y)
    left = span.minX
    for x in stride(from: left, to: span.maxX, by: 16) {
      taps[(x &- left) >> 4] = sampler.locate(points.points(at: x), points.points(at: x &+ 8), shift: .zero)
    }
  }

  @inline(__always) func block(at x: Int) -> Block<L> { sampler.read(taps[(x &- left) >> 4]) }
}

struct ReducedShading<L: Lanes>: Shading {
  var points: PixelMap<L>
  let fine: Sampler<L>
  let coarse: Sampler<L>
  let coarseShare: Int16

  @inline(__always) mutating func start(_ span: Span) { points.start(row: span.y) }

  @inline(__always) func block(at x: Int) -> Block<L> {
    let first = points.points(at: x)
    let second = points.points(at: x &+ 8)
    let sharp = fine.average(first, second)
    return coarseShare == 0
      ? sharp : sharp.mixed(with: coarse.average(first, second), by: Words(repeating: coarseShare))
  }
}
