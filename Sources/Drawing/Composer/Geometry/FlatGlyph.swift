import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// An outline as polygons in its own space, fine enough up to some scale. It serves at any place and angle.
final class FlatGlyph: Cacheable {
  let corners: Corners
  private let polygons: [[Vector]]

  var byteCount: Int { polygons.reduce(corners.byteCount) { $0 + 48 + $1.count * MemoryLayout<Vector>.stride } }

  /// The scale to flatten for, where a unit of the outline spans `stretch` pixels at most: the next of 32 to an octave,
  /// so that a zoom needs few. `nil` if the glyph is so large that much of it may be out of sight.
  private static func scale(of outline: Outline, stretch: Double) -> Double? {
    let bounds = outline.bounds
    let reach = max(max(abs(bounds.minX), abs(bounds.maxX)), max(abs(bounds.minY), abs(bounds.maxY)))
    guard stretch > 0x1p-20, stretch < 0x1p20, reach * stretch <= 512 else { return nil }
    // The rounding errors of a turn must not tip a round scale over to the next.
    let step = stretch.binade / 32
    return (stretch / step - 1e-6).rounded(.up) * step
  }

  private init(_ outline: Outline, scale: Double) {
    let toPixels = Affine.scale(x: scale, y: scale)
    var (flat, polygons) = (Polygons(), [[Vector]]())
    Flattener(view: Viewport(toPixels, visible: PixelRect(touching: toPixels.bounds(of: outline.bounds)).outset(by: 1)))
      .walk(outline.path, into: &flat)
    flat.forEachPolygon { polygons.append(Array($0)) }
    (self.polygons, corners) = (polygons, Corners(flat))
  }

  static func find(_ glyph: PlacedGlyph, stretch: Double, in cache: ContentCache) -> FlatGlyph? {
    guard let scale = scale(of: glyph.outline, stretch: stretch * abs(glyph.size)) else { return nil }
    return cache.value(for: glyph.outline.digest.adding(scale)) { FlatGlyph(glyph.outline, scale: scale) }
  }

  func add(to list: Polygons, placement: Affine) {
    for polygon in polygons {
      polygon.withUnsafeBufferPointer { points in list.add(count: points.count) { placement.move(points[$0]) } }
      list.close()
    }
  }
}
