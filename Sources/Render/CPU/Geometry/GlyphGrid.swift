import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// Places small, upright text on a fine grid, so that the coverage of its glyphs comes again.
///
/// The run's origin and each glyph's distance from it are rounded apart. So the glyphs of moving text step together and
/// do not tremble. Text that zooms seldom has a round size, and is left where it is. So is a lone glyph.
struct GlyphGrid {
  /// To a pixel, across and down. More down would make a page that scrolls find few of its glyphs again.
  static var steps: Vector { Vector(64, 32) }

  private let scale: Double
  private let origin: SIMD2<Int>

  init?(for run: GlyphRun, in view: Viewport) {
    guard run.count > 1, let map = view.affine, map.b == 0, map.c == 0, map.a > 0, map.a == map.d,
      run.layout.reach * map.a <= Double(CoverageAtlas.largestSide / 2 - 16)
    else { return nil }
    let bounds = run.layout.bounds
    let place = map.move(Vector(run.origin))
    guard place.norm + (Vector(bounds.origin).norm + bounds.width + bounds.height) * map.a < 1e7,
      run.layout.sizes.allSatisfy({ Self.twelfths(of: $0 * map.a) != nil })
    else { return nil }
    scale = map.a
    origin = Self.rounded(place)
  }

  /// In steps. `glyph` is relative to the run.
  @inline(__always) func place(of origin: Point) -> SIMD2<Int> { self.origin &+ Self.rounded(Vector(origin) * scale) }

  /// In pixels.
  @inline(__always) func size(of size: Double) -> Double { Double(Int(size * scale * 12 + 0.5)) / 12 }

  /// The run in pixels, for a back end that fills outlines.
  func snapping(_ run: GlyphRun) -> GlyphRun {
    GlyphRun(
      run.layout.glyphs.map { glyph in
        let place = Vector(place(of: glyph.origin)) / Self.steps
        return PlacedGlyph(outline: glyph.outline, origin: place.point, size: size(of: glyph.size))
      })
  }

  /// Twelfths take in whole and half points at the usual scales of a canvas.
  private static func twelfths(of size: Double) -> Int? {
    let twelfths = (size * 12).rounded()
    return twelfths >= 1 && twelfths < 1e6 && abs(size * 12 - twelfths) < 1e-6 ? Int(twelfths) : nil
  }

  /// The margin keeps rounding errors from tipping a tie either way.
  @inline(__always) private static func rounded(_ pixels: Vector) -> SIMD2<Int> {
    let steps = (pixels * steps + 0.500_001).rounded(.down)
    return SIMD2(Int(steps.x), Int(steps.y))
  }
}
