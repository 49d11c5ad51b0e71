import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// How a node's space lands on pixels, and which of those pixels matter.
struct Viewport {
  private(set) var toPixels: Homography
  /// The same map, if it has no perspective.
  private(set) var affine: Affine?
  /// For each enclosing perspective, a function that is positive in front of its viewer.
  private(set) var horizons: [SIMD3<Double>] = []
  var visible: PixelRect

  init(_ affine: Affine, visible: PixelRect) {
    toPixels = Homography(affine)
    self.affine = affine
    self.visible = visible
  }

  /// The view from inside a transform; `nil` if that shows nothing.
  func entering(_ map: Homography) -> Viewport? {
    var inner = self
    inner.toPixels = map.then(toPixels)
    inner.horizons = horizons.map(map.pullBack)
    if map.affine == nil {
      // Just short of the horizon itself, which is infinitely far out.
      inner.horizons.append(map.w - [0, 0, 1e-9 * (abs(map.w.x) + abs(map.w.y) + abs(map.w.z))])
    }
    inner.affine = inner.horizons.isEmpty ? inner.toPixels.affine : nil
    return inner.toPixels.inverse == nil ? nil : inner
  }

  /// The view of a space that is drawn `scale` times as large, in which `visible` matters.
  func scaled(by scale: Affine, visible: PixelRect) -> Viewport {
    var view = self
    view.toPixels = toPixels.then(Homography(scale))
    view.affine = affine?.then(scale)
    view.visible = visible
    return view
  }

  @inline(__always) func isInFront(_ point: Vector) -> Bool { horizons.allSatisfy { $0.value(at: point.point) > 0 } }

  /// Moves the polygons into pixels, without what is behind the viewer.
  func project(_ polygons: Polygons) {
    if !horizons.isEmpty, !polygons.withPoints({ $0.allSatisfy(isInFront) }) {
      var front: [[Vector]] = []
      polygons.forEachPolygon { front.append(horizons.reduce(Array($0), Self.cut)) }
      polygons.removeAll()
      for polygon in front {
        polygons.add(polygon)
        polygons.close()
      }
    }
    polygons.withPoints { points in
      if let map = affine {
        for index in points.indices { points[index] = map.move(points[index]) }
      } else {
        for index in points.indices { points[index] = toPixels.move(points[index]) }
      }
    }
  }

  /// The corners, in the node's space, of the part of the rectangle that can be seen.
  func visiblePart(of rect: Rect) -> [Point] {
    let window = visible.rect
    let sides: [SIMD3<Double>] = [
      [1, 0, -window.minX], [0, 1, -window.minY], [-1, 0, window.maxX], [0, -1, window.maxY],
    ]
    return (horizons + sides.map(toPixels.pullBack)).reduce(rect.corners.map { Vector($0) }, Self.cut).map { $0.point }
  }

  /// The linear map from the node's space to pixels, near the middle of `area`.
  func derivative(over area: PixelRect) -> Affine {
    affine ?? toPixels.derivative(at: toPixels.inverse?.apply(to: area.rect.center) ?? .zero)
  }

  /// The part of the polygon where `side` is not negative.
  private static func cut(_ polygon: [Vector], by side: SIMD3<Double>) -> [Vector] {
    var kept: [Vector] = []
    for (from, to) in zip(polygon, polygon.dropFirst() + polygon.prefix(1)) {
      let before = side.value(at: from.point)
      let after = side.value(at: to.point)
      if before >= 0 { kept.append(from) }
      if (before >= 0) != (after >= 0) { kept.append(from + (to - from) * (before / (before - after))) }
    }
    return kept
  }
}

extension Affine {
  /// The most that it lengthens any line.
  var stretch: Double { (Vector(a + d, b - c).norm + Vector(a - d, b + c).norm) / 2 }

  @inline(__always) func move(_ point: Vector) -> Vector {
    Vector(a, b) * point.x + Vector(c, d) * point.y + Vector(tx, ty)
  }
}

extension Homography {
  func move(_ point: Vector) -> Vector { Vector(apply(to: point.point)) }
}
