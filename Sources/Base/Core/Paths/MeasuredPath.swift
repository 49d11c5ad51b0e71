/// A path in which places can be found by their distance along it.
package struct MeasuredPath: Sendable {
  private let contours: [MeasuredContour]
  package let length: Double

  package init(_ path: Path) {
    contours = path.measuredContours
    length = contours.reduce(0) { $0 + $1.length }
  }

  /// With the unit vector in which the path runs there. Beyond its ends a closed path comes round again, and an open one
  /// goes straight on. `nil` if it has no length.
  package func place(at distance: Double) -> (point: Point, direction: Point)? {
    guard let last = contours.last else { return nil }
    var rest = last.isClosed ? distance - (distance / length).rounded(.down) * length : distance
    var contour = last
    for earlier in contours.dropLast() {
      guard rest > earlier.length else {
        contour = earlier
        break
      }
      rest -= earlier.length
    }
    let within = rest.clamped(to: 0...contour.length)
    let (point, direction) = contour.place(at: within)
    return (point + direction * (rest - within), direction)
  }
}
