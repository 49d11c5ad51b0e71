import FlipbookCore

/// Maps the share of time gone to the share of distance covered.
package enum UnitCurve: Hashable, Sendable {
  case linear
  /// A cubic from (0, 0) to (1, 1) with these control points, whose x lie in 0...1.
  case bezier(Point, Point)
  case circularEaseIn, circularEaseOut, circularEaseInOut

  package static let easeIn: UnitCurve = .bezier(Point(x: 0.42, y: 0), Point(x: 1, y: 1))
  package static let easeOut: UnitCurve = .bezier(Point(x: 0, y: 0), Point(x: 0.58, y: 1))
  package static let easeInOut: UnitCurve = .bezier(Point(x: 0.42, y: 0), Point(x: 0.58, y: 1))

  package func value(at time: Double) -> Double {
    guard time > 0, time < 1 else { return time >= 1 ? 1 : 0 }
    switch self {
    case .linear: return time
    case .circularEaseIn: return 1 - sqrt(1 - time * time)
    case .circularEaseOut: return 1 - Self.circularEaseIn.value(at: 1 - time)
    case .circularEaseInOut:
      return time < 0.5
        ? Self.circularEaseIn.value(at: 2 * time) / 2 : 1 - Self.circularEaseIn.value(at: 2 - 2 * time) / 2
    case .bezier(let first, let second):
      return Self.cubic(first.y, second.y, at: Self.parameter(forX: time, first.x, second.x))
    }
  }

  /// The slope just inside the start or the end, which is finite even where the curve is vertical.
  func slope(atEnd: Bool) -> Double {
    if self == .linear { return 1 }
    let step = 1e-4
    return (atEnd ? 1 - value(at: 1 - step) : value(at: step)) / step
  }

  private static func cubic(_ first: Double, _ second: Double, at s: Double) -> Double {
    3 * (1 - s) * s * ((1 - s) * first + s * second) + s * s * s
  }

  /// Newton's method, falling back on bisection where the curve is flat.
  private static func parameter(forX x: Double, _ first: Double, _ second: Double) -> Double {
    var low = 0.0
    var high = 1.0
    var s = x
    for _ in 0..<60 {
      let error = cubic(first, second, at: s) - x
      if abs(error) < 1e-13 { break }
      if error > 0 { high = s } else { low = s }
      let slope = 3 * ((1 - s) * (1 - s) * first + 2 * (1 - s) * s * (second - first) + s * s * (1 - second))
      let next = s - error / slope
      s = next > low && next < high ? next : (low + high) / 2
    }
    return s
  }
}
