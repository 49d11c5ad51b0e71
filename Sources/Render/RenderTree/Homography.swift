import FlipbookCore

/// Maps p = (x, y, 1) to (x·p, y·p) / (w·p). What has w·p ≤ 0 is behind the viewer and is not drawn.
package struct Homography: Hashable, Sendable {
  package var x: SIMD3<Double>
  package var y: SIMD3<Double>
  package var w: SIMD3<Double>

  package init(x: SIMD3<Double>, y: SIMD3<Double>, w: SIMD3<Double>) {
    self.x = x
    self.y = y
    self.w = w
  }
}

extension Homography {
  package init(_ affine: Affine) {
    self.init(x: [affine.a, affine.c, affine.tx], y: [affine.b, affine.d, affine.ty], w: [0, 0, 1])
  }

  /// The same map, if it has no perspective and is in front of the viewer.
  package var affine: Affine? {
    guard w.x == 0, w.y == 0, w.z > 0 else { return nil }
    return Affine(a: x.x / w.z, b: y.x / w.z, c: x.y / w.z, d: y.y / w.z, tx: x.z / w.z, ty: y.z / w.z)
  }

  /// `nil` when the map is singular.
  package var inverse: Homography? {
    let first = cross(y, w)
    let second = cross(w, x)
    let third = cross(x, y)
    let factor = 1 / (x * first).sum()
    guard factor.isFinite, factor != 0 else { return nil }
    return Homography(
      x: SIMD3(first.x, second.x, third.x) * factor, y: SIMD3(first.y, second.y, third.y) * factor,
      w: SIMD3(first.z, second.z, third.z) * factor)
  }

  package func then(_ next: Homography) -> Homography {
    Homography(x: pullBack(next.x), y: pullBack(next.y), w: pullBack(next.w))
  }

  /// A linear function of the mapped (x, y, w), as one of the point before the map.
  package func pullBack(_ form: SIMD3<Double>) -> SIMD3<Double> { x * form.x + y * form.y + w * form.z }

  package func apply(to point: Point) -> Point {
    let factor = 1 / w.value(at: point)
    return Point(x: x.value(at: point) * factor, y: y.value(at: point) * factor)
  }

  /// The linear map that it is near `point`.
  package func derivative(at point: Point) -> Affine {
    let image = apply(to: point)
    let factor = 1 / w.value(at: point)
    return Affine(
      a: (x.x - image.x * w.x) * factor, b: (y.x - image.y * w.x) * factor, c: (x.y - image.x * w.y) * factor,
      d: (y.y - image.y * w.y) * factor, tx: 0, ty: 0)
  }
}

extension SIMD3<Double> {
  /// Returns its dot product with (x, y, 1).
  package func value(at point: Point) -> Double { x * point.x + y * point.y + z }
}
