import FlipbookCore

/// A point for inner loops, which fits one register.
@usableFromInline package typealias Vector = SIMD2<Double>

extension Vector {
  package init(_ point: Point) { self.init(point.x, point.y) }

  package var point: Point { Point(x: x, y: y) }
  /// The length, without the care for overflow that makes `hypot` many times slower.
  @inlinable @inline(__always) package var norm: Double { dot(self).squareRoot() }
  /// A quarter turn anticlockwise on screen.
  @inlinable @inline(__always) package var normal: Vector { Vector(y, -x) }

  @inlinable @inline(__always) package func dot(_ other: Vector) -> Double { x * other.x + y * other.y }
  @inlinable @inline(__always) package func cross(_ other: Vector) -> Double { x * other.y - y * other.x }
}
