import FlipbookCore
import FlipbookRaster

/// A Gaussian along one axis: halve until sigma is 2 to 4 pixels, convolve, and enlarge again. Halving and enlarging
/// use quadratic B-splines, which alias too little to show a grid, and their own blur is taken off the Gaussian's, so
/// the strength does not jump when the number of halvings does.
package struct BlurAxis {
  /// How many sigmas out the Gaussian counts as zero.
  static var tail: Double { 3.3 }
  /// Below this a blur changes no pixel by a quarter of a level.
  static var leastSigma: Double { 0.25 }
  static var greatestSigma: Double { 4096 }

  /// The result is 2^`doublings` times as fine as the grid that is convolved.
  package let doublings: Int
  /// Fewer than `doublings` if the content is drawn small to begin with.
  package let halvings: Int
  /// Sum to 1. The first belongs to the pixel `firstTap` along from the one being computed.
  let taps: [Double]
  package let firstTap: Int

  /// `shift` moves the result, in its pixels.
  init(sigma: Double, shift: Double, mostHalvings: Int) {
    let sigma = sigma > 0 ? min(sigma, Self.greatestSigma) : 0
    doublings = sigma < 4 ? 0 : Int(sigma.exponent) - 1
    halvings = min(doublings, mostHalvings)
    let factor = Double(1 << doublings)
    let whole = (shift / factor).rounded(.down)
    let part = shift / factor - (shift / factor).rounded(.down)
    let resampling = (factor * factor - 1) / 2 + (doublings > 0 ? 0.125 : 0)
    let variance = max((sigma * sigma - resampling) / (factor * factor) - part * (1 - part), 1e-9)
    let radius = Int(Self.tail * variance.squareRoot() + 0.5)
    let bell = (-radius...radius).map { exp(-Double($0 * $0) / (2 * variance)) }
    let total = bell.reduce(0, +)
    let shifted = part == 0 ? bell : zip(bell + [0], [0] + bell).map { mix($1, $0, part) }
    taps = shifted.map { $0 / total }
    firstTap = -Int(whole) - radius - (part == 0 ? 0 : 1)
  }

  /// The taps where 32,768 is 1. They are even and sum to 1, which keeps an opaque area exactly opaque.
  package var weights: [Int16] {
    var sum = 0.0
    var given = 0
    return taps.map { tap in
      sum += tap
      let weight = Int((sum * 16384).rounded()) - given
      given += weight
      return Int16(clamping: weight * 2)
    }
  }

  private var lastTap: Int { firstTap + taps.count - 1 }

  /// The size of the content's pixels against the result's.
  var contentScale: Double { 1 / Double(1 << (doublings - halvings)) }

  /// The pixels that a stretch of the result is enlarged from, `level` doublings before the end.
  package func coarse(_ result: Range<Int>, level: Int) -> Range<Int> {
    level == 0 ? result : (result.lowerBound >> level) - 2..<((result.upperBound - 1) >> level) + 3
  }

  /// The content's pixels that a stretch of the result depends on.
  func source(for result: Range<Int>) -> Range<Int> {
    let grid = coarse(result, level: doublings)
    let spill = (1 << halvings) - 1
    let start = grid.lowerBound + firstTap
    let end = grid.upperBound + lastTap
    return (start << halvings - spill)..<(end << halvings + spill)
  }

  /// The pixels of the result that a stretch of the content shows in.
  func result(of content: Range<Int>) -> Range<Int> {
    let coarseness = doublings - halvings
    let spill = doublings == 0 ? 0 : 2
    let before = (lastTap + spill) << doublings
    let after = (spill - firstTap) << doublings
    return (content.lowerBound << coarseness - before)..<(content.upperBound << coarseness + after)
  }
}

package struct BlurPlan {
  package let x: BlurAxis
  package let y: BlurAxis

  /// Content that `canShrink` is drawn small for a wide blur, which keeps the margin around what is visible narrow.
  init(sigma: Point, shift: Point = .zero, canShrink: Bool) {
    x = BlurAxis(sigma: sigma.x, shift: shift.x, mostHalvings: canShrink ? 4 : .max)
    y = BlurAxis(sigma: sigma.y, shift: shift.y, mostHalvings: canShrink ? 4 : .max)
  }

  var contentScale: Affine { .scale(x: x.contentScale, y: y.contentScale) }

  func source(for result: PixelRect) -> PixelRect {
    PixelRect(columns: x.source(for: result.columns), rows: y.source(for: result.rows))
  }

  func result(of content: PixelRect) -> PixelRect {
    content.isEmpty ? .empty : PixelRect(columns: x.result(of: content.columns), rows: y.result(of: content.rows))
  }
}

extension PixelRect {
  /// Reaches out to the first pixels that are made of edge pixels alone, so that those can be carried on in turn.
  package func halved(across: Bool, down: Bool) -> PixelRect {
    func half(_ range: Range<Int>) -> Range<Int> { (range.lowerBound - 2) >> 1..<((range.upperBound + 1) >> 1) + 1 }
    return PixelRect(columns: across ? half(columns) : columns, rows: down ? half(rows) : rows)
  }
}
