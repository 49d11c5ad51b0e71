extension Path {
  private typealias Edge = (from: Point, to: Point)

  /// The parts of a glyph's outline that have its inside on just one side, as lines to stroke. Without overlaps that is
  /// the path itself. It is in ems, and its cost is the square of its segments.
  package var silhouette: Path {
    guard segments.count <= 2000 else { return self }
    let edges = flatEdges
    var kept = [Segment]()
    var isWhole = true
    var pen = Point?.none
    for edge in edges {
      let step = edge.to - edge.from
      let side = Point(x: step.y, y: -step.x) * (1e-6 / step.length)
      let cuts = [0] + edges.compactMap { Self.crossing(of: edge, by: $0) }.sorted() + [1]
      for (start, end) in zip(cuts, cuts.dropFirst()) where end - start > 1e-6 {
        let middle = edge.from + step * ((start + end) / 2)
        guard Self.isInside(middle + side, edges) != Self.isInside(middle - side, edges) else {
          isWhole = false
          continue
        }
        let first = edge.from + step * start
        let last = edge.from + step * end
        if pen.map({ ($0 - first).length > 1e-6 }) ?? true { kept.append(.move(first)) }
        kept.append(.line(last))
        pen = last
      }
    }
    return isWhole ? self : Path(kept)
  }

  /// Every contour closed, and every curve in sixteen steps.
  private var flatEdges: [Edge] {
    var edges = [Edge]()
    var start = Point.zero
    var pen = Point.zero
    func line(to end: Point) {
      if end != pen { edges.append((pen, end)) }
      pen = end
    }
    func curve(_ controls: [Point]) {
      let all = [pen] + controls
      for step in 1...16 {
        var points = all
        while points.count > 1 {
          points = zip(points, points.dropFirst()).map { $0 * (1 - Double(step) / 16) + $1 * (Double(step) / 16) }
        }
        line(to: points[0])
      }
    }
    for segment in segments + [.close] {
      switch segment {
      case .move(let point):
        line(to: start)
        start = point
        pen = point
      case .line(let end): line(to: end)
      case .quadratic(let control, let end): curve([control, end])
      case .cubic(let first, let second, let end): curve([first, second, end])
      case .close: line(to: start)
      }
    }
    return edges
  }

  /// How far along `edge` the other meets it, if between its ends.
  private static func crossing(of edge: Edge, by other: Edge) -> Double? {
    func cross(_ a: Point, _ b: Point) -> Double { a.x * b.y - a.y * b.x }
    let own = edge.to - edge.from
    let theirs = other.to - other.from
    let gap = other.from - edge.from
    let share = cross(gap, theirs) / cross(own, theirs)
    let otherShare = cross(gap, own) / cross(own, theirs)
    return share > 1e-9 && share < 1 - 1e-9 && otherShare > -1e-9 && otherShare < 1 + 1e-9 ? share : nil
  }

  /// By the non-zero rule.
  private static func isInside(_ point: Point, _ edges: [Edge]) -> Bool {
    var winding = 0
    for (from, to) in edges where (from.y <= point.y) != (to.y <= point.y) {
      if from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x) > point.x { winding += to.y > from.y ? 1 : -1 }
    }
    return winding != 0
  }
}
