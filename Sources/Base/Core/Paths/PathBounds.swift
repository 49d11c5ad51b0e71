extension Path {
  /// The smallest rectangle around the outline itself, where `controlBounds` may be larger.
  package var exactBounds: Rect {
    var points: [Point] = []
    var current = Point.zero
    for segment in segments {
      switch segment {
      case .move(let end): current = end
      case .line(let end):
        points += [current, end]
        current = end
      case .quadratic(let control, let end):
        points += extremes(current, (current + control * 2) * (1 / 3), (end + control * 2) * (1 / 3), end)
        current = end
      case .cubic(let first, let second, let end):
        points += extremes(current, first, second, end)
        current = end
      case .close: break
      }
    }
    return Rect(enclosing: points)
  }
}

/// The ends of a cubic, and where it turns round in x or y.
private func extremes(_ start: Point, _ first: Point, _ second: Point, _ end: Point) -> [Point] {
  let cubic = end - start + (first - second) * 3
  let square = (start + second - first * 2) * 3
  let linear = (first - start) * 3
  let turns = [\Point.x, \Point.y].flatMap { axis -> [Double] in
    let a = 3 * cubic[keyPath: axis]
    let b = 2 * square[keyPath: axis]
    let c = linear[keyPath: axis]
    // This form of the roots holds as `a` nears 0. Roots that do not exist come out as NaN or infinity.
    let q = -(b + copysign((b * b - 4 * a * c).squareRoot(), b)) / 2
    return [q / a, c / q]
  }
  return [start, end] + turns.filter { $0 > 0 && $0 < 1 }.map { ((cubic * $0 + square) * $0 + linear) * $0 + start }
}
