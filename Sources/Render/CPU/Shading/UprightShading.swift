import FlipbookCore
import FlipbookRaster

/// For an image that is neither turned nor sheared, all pixels of a span read the same rows. Those are blended into one
/// line first, which leaves a fraction of the taps.
struct UprightShading<L: Lanes>: Shading {
  private var points: PixelMap<L>
  private let fine: Sampler<L>
  private let coarse: Sampler<L>
  private let coarseShare: Int16
  private let fineLine: UnsafeMutableRawPointer
  private let coarseLine: UnsafeMutableRawPointer

  /// Both levels are at least eight pixels wide, and `lines` has room for a row of each.
  init(_ shading: ReducedShading<L>, lines: UnsafeMutableRawPointer) {
    points = shading.points
    fine = shading.fine
    coarse = shading.coarse
    coarseShare = shading.coarseShare
    fineLine = lines
    coarseLine = lines + fine.width * 4
  }

  mutating func start(_ span: Span) {
    points.start(row: span.y)
    let first = points.points(at: span.minX)
    let last = points.points(at: span.maxX - 8)
    fine.blendRows(from: first, to: last, into: fineLine)
    if coarseShare > 0 { coarse.blendRows(from: first, to: last, into: coarseLine) }
  }

  @inline(__always) func block(at x: Int) -> Block<L> {
    let first = points.points(at: x)
    let second = points.points(at: x &+ 8)
    let sharp = fine.average(first, second, along: fineLine)
    if coarseShare == 0 { return sharp }
    return sharp.mixed(with: coarse.average(first, second, along: coarseLine), by: Words(repeating: coarseShare))
  }
}

extension Sampler {
  fileprivate func blendRows(from first: Points, to last: Points, into line: UnsafeMutableRawPointer) {
    let reach = abs(grid.columnStep.x) * Double(grid.columns) / 2 + 1
    let left = Int(column(L.min(first.x, last.x), shift: -reach).index.min())
    let right = Int(column(L.max(first.x, last.x), shift: reach).index.max()) + 2
    withUnsafeTemporaryAllocation(of: (start: Int, down: Int16, share: Int16).self, capacity: grid.rows) { taps in
      for tap in taps.indices {
        let place = row(first.y, shift: grid.rowStep.y * (Double(tap) - Double(grid.rows - 1) / 2))
        taps[tap] = (Int(place.start[0]), L.words(place.down, place.down)[0], Self.share(ofTap: tap))
      }
      for next in stride(from: left, to: right, by: 8) {
        let x = min(next, width &- 8)
        var mean = Block<L>.clear
        for tap in taps {
          let upper = Words(at: pixels + (tap.start &+ x) &* 4)
          let lower = Words(at: nextRow + (tap.start &+ x) &* 4)
          let above = Self.unpacked(upper, .zero)
          let below = Self.unpacked(lower, .zero)
          mean = mean.mixed(
            with: above + (below - above).product(Words(repeating: tap.down)), by: Words(repeating: tap.share))
        }
        let bytes = mean.product(Words(repeating: 256))
        (bytes.red | bytes.green &<< 8).store(at: line + x &* 4)
      }
    }
  }

  @inline(__always) fileprivate func average(_ first: Points, _ second: Points, along line: UnsafeRawPointer) -> Block<
    L
  > {
    var mean = Block<L>.clear
    for tap in 0..<grid.columns {
      let shift = grid.columnStep.x * (Double(tap) - Double(grid.columns &- 1) / 2)
      let a = column(first.x, shift: shift)
      let b = column(second.x, shift: shift)
      let sample = Self.between(in: line, at: a.index, b.index, by: L.words(a.across, b.across))
      mean = tap == 0 ? sample : mean.mixed(with: sample, by: Words(repeating: Self.share(ofTap: tap)))
    }
    return Self.widened(mean)
  }
}
