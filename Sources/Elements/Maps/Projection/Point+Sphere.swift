import FlipbookCore

// A point as a longitude and a latitude, in degrees.
extension Point {
  /// From the Earth's centre: x to 90° east, y to the north, and z to where both are 0.
  var direction: SIMD3<Double> {
    let (longitude, latitude) = (x * .pi / 180, y * .pi / 180)
    return SIMD3(cos(latitude) * sin(longitude), sin(latitude), cos(latitude) * cos(longitude))
  }

  /// In radians.
  func angle(to other: Point) -> Double {
    let chord = direction - other.direction
    return 2 * asin(min(1, (chord * chord).sum().squareRoot() / 2))
  }

  /// Of the many ways to the antipode, it takes the one to the east.
  func alongGreatCircle(to other: Point, by share: Double) -> Point {
    let angle = angle(to: other)
    guard angle > 1e-9 else { return self }
    let ahead =
      angle > .pi - 1e-6 ? Point(x: x + 90, y: 0).direction : (other.direction - direction * cos(angle)) / sin(angle)
    let own = direction * cos(angle * share) + ahead * sin(angle * share)
    return Point(x: atan2(own.x, own.z), y: asin(own.y.clamped(to: -1...1))) * (180 / .pi)
  }
}

extension Double {
  /// The same longitude, from -180 to 180.
  var wrappedDegrees: Double { abs(self) <= 180 ? self : self - 360 * (self / 360).rounded() }
}
