package struct Point: Hashable, Sendable {
  package var x: Double
  package var y: Double

  package init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }

  package static var zero: Point { Point(x: 0, y: 0) }
  package var length: Double { hypot(x, y) }

  package static func + (a: Point, b: Point) -> Point { Point(x: a.x + b.x, y: a.y + b.y) }
  package static func - (a: Point, b: Point) -> Point { Point(x: a.x - b.x, y: a.y - b.y) }
  package static func * (a: Point, factor: Double) -> Point { Point(x: a.x * factor, y: a.y * factor) }
  package static func += (a: inout Point, b: Point) { a = a + b }
  package static prefix func - (a: Point) -> Point { Point(x: -a.x, y: -a.y) }
}

package struct Size: Hashable, Sendable {
  package var width: Double
  package var height: Double

  package init(width: Double, height: Double) {
    self.width = width
    self.height = height
  }

  package static var zero: Size { Size(width: 0, height: 0) }
}

/// The origin is the top left corner; y grows downward.
package struct Rect: Hashable, Sendable {
  package var origin: Point
  package var size: Size

  package init(origin: Point, size: Size) {
    self.origin = origin
    self.size = size
  }

  package init(x: Double, y: Double, width: Double, height: Double) {
    self.init(origin: Point(x: x, y: y), size: Size(width: width, height: height))
  }

  package init(minX: Double, minY: Double, maxX: Double, maxY: Double) {
    self.init(x: minX, y: minY, width: maxX - minX, height: maxY - minY)
  }

  package init(center: Point, size: Size) {
    self.init(origin: Point(x: center.x - size.width / 2, y: center.y - size.height / 2), size: size)
  }

  /// The smallest rectangle around the points; `zero` for none.
  package init(enclosing points: [Point]) {
    var low = points.first ?? .zero
    var high = points.first ?? .zero
    for point in points {
      low = Point(x: min(low.x, point.x), y: min(low.y, point.y))
      high = Point(x: max(high.x, point.x), y: max(high.y, point.y))
    }
    self.init(minX: low.x, minY: low.y, maxX: high.x, maxY: high.y)
  }

  /// `nil` unless the weights add up to something. Rectangles of one size give exactly that size.
  package init?(meanOf weighted: [(rect: Rect, weight: Double)]) {
    let total = weighted.reduce(0) { $0 + $1.weight }
    guard let last = weighted.last?.rect, total > 0 else { return nil }
    self = last
    for (rect, weight) in weighted.dropLast() {
      origin += (rect.origin - last.origin) * (weight / total)
      size.width += (rect.width - last.width) * (weight / total)
      size.height += (rect.height - last.height) * (weight / total)
    }
    size = Size(width: max(0, width), height: max(0, height))
  }

  package static var zero: Rect { Rect(origin: .zero, size: .zero) }
  package var width: Double { size.width }
  package var height: Double { size.height }
  package var minX: Double { origin.x }
  package var minY: Double { origin.y }
  package var maxX: Double { origin.x + size.width }
  package var maxY: Double { origin.y + size.height }
  package var center: Point { point(at: Point(x: 0.5, y: 0.5)) }
  package var isEmpty: Bool { !(size.width > 0 && size.height > 0) }

  /// Clockwise from the top left.
  package var corners: [Point] {
    [origin, Point(x: maxX, y: minY), Point(x: maxX, y: maxY), Point(x: minX, y: maxY)]
  }

  package func point(at unit: Point) -> Point {
    Point(x: origin.x + size.width * unit.x, y: origin.y + size.height * unit.y)
  }

  package func offset(by shift: Point) -> Rect { Rect(origin: origin + shift, size: size) }

  /// A negative amount grows the rectangle.
  package func inset(by amount: Double) -> Rect {
    Rect(center: center, size: Size(width: max(0, width - 2 * amount), height: max(0, height - 2 * amount)))
  }

  /// A rectangle of `size` whose unit point `anchor` lies on this one's.
  package func aligning(_ size: Size, at anchor: Point) -> Rect {
    let shift = Point(x: (width - size.width) * anchor.x, y: (height - size.height) * anchor.y)
    return Rect(origin: origin + shift, size: size)
  }

  /// An empty rectangle adds nothing.
  /// It allows for rounding.
  package func encloses(_ other: Rect) -> Bool {
    max(minX - other.minX, minY - other.minY, other.maxX - maxX, other.maxY - maxY) < 1e-6
  }

  package func union(_ other: Rect) -> Rect {
    if isEmpty { return other }
    if other.isEmpty { return self }
    return Rect(
      minX: min(minX, other.minX), minY: min(minY, other.minY), maxX: max(maxX, other.maxX), maxY: max(maxY, other.maxY)
    )
  }

  package func intersection(_ other: Rect) -> Rect {
    let shared = Rect(
      minX: max(minX, other.minX), minY: max(minY, other.minY), maxX: min(maxX, other.maxX), maxY: min(maxY, other.maxY)
    )
    return shared.isEmpty ? .zero : shared
  }
}

@inlinable package func cross(_ a: SIMD3<Double>, _ b: SIMD3<Double>) -> SIMD3<Double> {
  SIMD3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
}
