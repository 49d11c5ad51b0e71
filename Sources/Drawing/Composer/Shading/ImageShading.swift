import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension Brush {
  /// `map` takes pixels to the texture's.
  func fill(_ spans: UnsafeBufferPointer<Span>, with texture: Texture, through map: Homography) {
    let points = PixelMap<L>(map)
    if let affine = map.affine { return fill(spans, with: texture, points: points, footprint: Footprint(affine)) }
    for span in spans {
      forBlocks(from: span.minX, to: span.maxX) { x in
        var piece = Span(y: span.y, minX: x, maxX: x + 16, coverage: span.coverage)
        let footprint = Footprint(map.derivative(at: Point(x: Double(x + 8), y: Double(span.y) + 0.5)))
        withUnsafePointer(to: &piece) {
          fill(UnsafeBufferPointer(start: $0, count: 1), with: texture, points: points, footprint: footprint)
        }
      }
    }
  }

  private func fill(
    _ spans: UnsafeBufferPointer<Span>, with texture: Texture, points: PixelMap<L>, footprint: Footprint
  ) {
    withSampler(texture, footprint.fine) { fine in
      if footprint.coarseShare > 0 {
        withSampler(texture, footprint.coarse) { coarse in
          let share = Words(repeating: Int16(footprint.coarseShare * 16384))
          fill(
            spans,
            with: ImageShading(points: points) { fine.average($0, $1).mixed(with: coarse.average($0, $1), by: share) })
        }
      } else if fine.grid.columns * fine.grid.rows > 1 {
        fill(spans, with: ImageShading(points: points, sample: fine.average))
      } else {
        fill(spans, with: BilinearShading(points: points, sampler: fine))
      }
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

private typealias Points = (x: Floats, y: Floats)

private struct BilinearShading<L: Lanes>: Shading {
  var points: PixelMap<L>
  let sampler: Sampler<L>

  @inline(__always) mutating func start(_ span: Span) { points.start(row: span.y) }
  @inline(__always) func block(at x: Int) -> Block<L> {
    sampler.tap(points.points(at: x), points.points(at: x &+ 8), shift: .zero)
  }
}

private struct ImageShading<L: Lanes>: Shading {
  var points: PixelMap<L>
  let sample: (Points, Points) -> Block<L>

  @inline(__always) mutating func start(_ span: Span) { points.start(row: span.y) }
  @inline(__always) func block(at x: Int) -> Block<L> { sample(points.points(at: x), points.points(at: x &+ 8)) }
}

private struct Sampler<L: Lanes> {
  let grid: Footprint.Grid
  private let pixels: UnsafeRawPointer
  private let nextRow: UnsafeRawPointer
  private let width: Int32
  private let scale: Float
  private let lastColumn: Float
  private let lastRow: Float

  init(pixels: UnsafeRawPointer, width: Int, height: Int, grid: Footprint.Grid) {
    (self.pixels, nextRow, self.width, self.grid) = (pixels, pixels + (height > 1 ? width * 4 : 0), Int32(width), grid)
    (scale, lastColumn, lastRow) = (1 / Float(1 << grid.level), Float(width - 1), Float(height - 1))
  }

  /// A running mean, which leaves a flat area exactly as it is.
  func average(_ first: Points, _ second: Points) -> Block<L> {
    let corner = (grid.columnStep * Double(1 - grid.columns) + grid.rowStep * Double(1 - grid.rows)) * 0.5
    var (mean, count) = (Block<L>.clear, Int32(0))
    for row in 0..<grid.rows {
      for column in 0..<grid.columns {
        let shift = corner + grid.columnStep * Double(column) + grid.rowStep * Double(row)
        count &+= 1
        mean = mean.mixed(
          with: tap(first, second, shift: shift), by: Words(repeating: Int16(truncatingIfNeeded: 16384 / count)))
      }
    }
    return mean
  }

  /// Edge pixels carry on beyond the image.
  @inline(__always) func tap(_ first: Points, _ second: Points, shift: Point) -> Block<L> {
    let (a, b) = (locate(first, shift: shift), locate(second, shift: shift))
    let (across, down) = (L.words(a.across, b.across), L.words(a.down, b.down))
    @inline(__always) func line(_ start: UnsafeRawPointer) -> Block<L> {
      let (near, far) = (L.pairs(in: start, at: a.index), L.pairs(in: start, at: b.index))
      let (left, right) = (unpacked(near.0, far.0), unpacked(near.1, far.1))
      return left + (right - left).product(across)
    }
    let (upper, lower) = (line(pixels), line(nextRow))
    return (upper + (lower - upper).product(down)).product(Words(repeating: 16448))
  }

  @inline(__always) private func locate(_ points: Points, shift: Point) -> (index: Ints, across: Floats, down: Floats) {
    let x = L.clamp(points.x * scale + Float(shift.x - 0.5), 0, lastColumn)
    let y = L.clamp(points.y * scale + Float(shift.y - 0.5), 0, lastRow)
    let column = L.min(L.floor(x), Floats(repeating: lastColumn - 1))
    let row = L.min(L.floor(y), Floats(repeating: max(lastRow - 1, 0)))
    return (L.rounded(row) &* width &+ L.rounded(column), (x - column) * 32768, (y - row) * 32768)
  }

  /// Each byte times 128.
  @inline(__always) private func unpacked(_ first: Ints, _ second: Ints) -> Block<L> {
    let (redGreen, blueAlpha) = L.deinterleave(Words(bits: first), Words(bits: second))
    return Block(
      (redGreen &<< 7) & 0x7F80, (redGreen &>> 1) & 0x7F80, (blueAlpha &<< 7) & 0x7F80, (blueAlpha &>> 1) & 0x7F80)
  }
}
