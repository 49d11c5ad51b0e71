import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// An outline as polygons in its own space, fine enough up to some scale. It serves at any place and angle.
final class FlatOutline: Cacheable {
  let corners: Corners
  private let polygons: [[Vector]]

  var byteCount: Int { polygons.reduce(corners.byteCount) { $0 + 48 + $1.count * MemoryLayout<Vector>.stride } }

  /// The scale to flatten for, where a unit of the outline spans `stretch` pixels at most: the next of 32 to an octave,
  /// so that a zoom needs few. `nil` if the outline reaches so far that much of it may be out of sight.
  private static func scale(of bounds: Rect, stretch: Double) -> Double? {
    let reach = max(max(abs(bounds.minX), abs(bounds.maxX)), max(abs(bounds.minY), abs(bounds.maxY)))
    guard stretch > 0x1p-20, stretch < 0x1p20, reach * stretch <= 512 else { return nil }
    // The rounding errors of a turn must not tip a round scale over to the next.
    let step = stretch.binade / 32
    return (stretch / step - 1e-6).rounded(.up) * step
  }

  private init(within bounds: Rect, scale: Double, trace: (Viewport, inout Polygons) -> Void) {
    let toPixels = Affine.scale(x: scale, y: scale)
    var flat = Polygons()
    var polygons = [[Vector]]()
    trace(Viewport(toPixels, visible: PixelRect(touching: toPixels.bounds(of: bounds)).outset(by: 1)), &flat)
    flat.forEachPolygon { polygons.append(Array($0)) }
    self.polygons = polygons
    corners = Corners(flat)
  }

  static func find(_ glyph: PlacedGlyph, stretch: Double, in cache: ContentCache) -> FlatOutline? {
    let outline = glyph.outline
    guard let scale = scale(of: outline.bounds, stretch: stretch * abs(glyph.size)) else { return nil }
    return cache.value(for: outline.digest.adding(scale)) {
      FlatOutline(within: outline.bounds, scale: scale) { Flattener(view: $0).walk(outline.path, into: &$1) }
    }
  }

  /// Only for a small, curved outline. Its path may well be new in each frame, so it is kept only if it comes again.
  static func find(filling path: Path, stretch: Double, in cache: ContentCache) -> FlatOutline? {
    guard path.segments.contains(where: \.isCurve), case let bounds = path.controlBounds,
      max(bounds.width, bounds.height) * stretch <= 128, let scale = scale(of: bounds, stretch: stretch)
    else { return nil }
    let digest = Digest(of: .flatFill) {
      $0.add(path)
      $0.add(scale, 0)
    }
    return cache.reused(digest) {
      FlatOutline(within: bounds, scale: scale) { Flattener(view: $0).walk(path, into: &$1) }
    }
  }

  /// The same for a small, solid stroke.
  static func find(stroking path: Path, _ style: StrokeStyle, stretch: Double, in cache: ContentCache) -> FlatOutline? {
    let bounds = path.controlBounds.inset(by: -style.reach)
    guard style.dash.isEmpty, style.miterLimit <= 1000, max(bounds.width, bounds.height) * stretch <= 256,
      let scale = scale(of: bounds, stretch: stretch)
    else { return nil }
    let digest = Digest(of: .flatStroke) {
      $0.add(path)
      $0.add(style)
      $0.add(scale, 0)
    }
    return cache.reused(digest) {
      FlatOutline(within: bounds, scale: scale) { view, polygons in
        var stroker = Stroker(style: style, scale: scale, outline: polygons)
        Flattener(view: view, reach: style.reach).walk(path, into: &stroker)
      }
    }
  }

  func add(to list: Polygons, placement: Affine) {
    for polygon in polygons {
      polygon.withUnsafeBufferPointer { points in list.add(count: points.count) { placement.move(points[$0]) } }
      list.close()
    }
  }
}

extension Path.Segment {
  fileprivate var isCurve: Bool {
    switch self {
    case .quadratic, .cubic: true
    case .move, .line, .close: false
    }
  }
}
