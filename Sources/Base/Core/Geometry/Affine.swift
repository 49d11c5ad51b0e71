/// Maps (x, y) to (a·x + c·y + tx, b·x + d·y + ty).
package struct Affine: Hashable, Sendable {
  package var a: Double
  package var b: Double
  package var c: Double
  package var d: Double
  package var tx: Double
  package var ty: Double

  package init(a: Double, b: Double, c: Double, d: Double, tx: Double, ty: Double) {
    self.a = a
    self.b = b
    self.c = c
    self.d = d
    self.tx = tx
    self.ty = ty
  }

  package static var identity: Affine { scale(x: 1, y: 1) }

  package static func translation(_ shift: Point) -> Affine { Affine(a: 1, b: 0, c: 0, d: 1, tx: shift.x, ty: shift.y) }

  package static func scale(x: Double, y: Double) -> Affine { Affine(a: x, b: 0, c: 0, d: y, tx: 0, ty: 0) }

  /// Clockwise on screen. Quarter turns are exact, so that they keep edges on the pixel grid.
  package static func rotation(degrees: Double) -> Affine {
    let turn = degrees.truncatingRemainder(dividingBy: 360)
    var sine = sin(turn * .pi / 180)
    var cosine = cos(turn * .pi / 180)
    if turn.truncatingRemainder(dividingBy: 90) == 0 {
      sine = sine.rounded()
      cosine = cosine.rounded()
    }
    return Affine(a: cosine, b: sine, c: -sine, d: cosine, tx: 0, ty: 0)
  }

  package var determinant: Double { a * d - b * c }

  /// `nil` when the transform is singular.
  package var inverse: Affine? {
    let factor = 1 / determinant
    guard factor.isFinite, factor != 0 else { return nil }
    return Affine(
      a: d * factor, b: -b * factor, c: -c * factor, d: a * factor,
      tx: (c * ty - d * tx) * factor, ty: (b * tx - a * ty) * factor)
  }

  package func then(_ next: Affine) -> Affine {
    Affine(
      a: a * next.a + b * next.c, b: a * next.b + b * next.d, c: c * next.a + d * next.c, d: c * next.b + d * next.d,
      tx: tx * next.a + ty * next.c + next.tx, ty: tx * next.b + ty * next.d + next.ty)
  }

  /// The same transform with `pivot` in the place of the origin.
  package func about(_ pivot: Point) -> Affine {
    self == .identity ? self : Affine.translation(-pivot).then(self).then(.translation(pivot))
  }

  package func apply(to point: Point) -> Point {
    Point(x: a * point.x + c * point.y + tx, y: b * point.x + d * point.y + ty)
  }

  package func bounds(of rect: Rect) -> Rect { Rect(enclosing: rect.corners.map(apply)) }
}
