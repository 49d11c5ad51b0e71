import FlipbookCore

/// A subpath as a drawing program holds it.
struct Contour {
  /// Its handles count from its point.
  struct Vertex {
    var point: Point
    var arriving: Point = .zero
    var leaving: Point = .zero
  }

  var vertices: [Vertex]
  var isClosed: Bool

  var sideCount: Int { max(0, vertices.count - (isClosed ? 0 : 1)) }

  /// Counts round.
  subscript(index: Int) -> Vertex { vertices[(index + vertices.count) % vertices.count] }

  /// From the same start, if it is closed.
  var reversed: Contour {
    let order = isClosed ? Array(vertices.prefix(1)) + vertices.dropFirst().reversed() : vertices.reversed()
    return Contour(
      vertices: order.map { Vertex(point: $0.point, arriving: $0.leaving, leaving: $0.arriving) }, isClosed: isClosed)
  }

  var path: Path {
    guard let first = vertices.first else { return Path() }
    var segments: [Path.Segment] = [.move(first.point)]
    segments.reserveCapacity(vertices.count + 2)
    for side in 0..<sideCount {
      let (from, to) = (vertices[side], self[side + 1])
      let isStraight = from.leaving == .zero && to.arriving == .zero
      segments.append(
        isStraight ? .line(to.point) : .cubic(from.point + from.leaving, to.point + to.arriving, to.point))
    }
    if isClosed { segments.append(.close) }
    return Path(segments)
  }

  /// The point at a parameter of one side, and the way that it runs there.
  func place(onSide side: Int, at t: Double) -> (point: Point, direction: Point) {
    let (from, to) = (self[side], self[side + 1])
    var points: [Point] = [from.point, from.point + from.leaving, to.point + to.arriving, to.point]
    if from.leaving == .zero, to.arriving == .zero { points = [from.point, to.point] }
    while points.count > 2 { points = zip(points, points.dropFirst()).map { $0 + ($1 - $0) * t } }
    return (points[0] + (points[1] - points[0]) * t, points[1] - points[0])
  }

  /// Within about a hundredth of a unit.
  var polyline: [Point] {
    let points: [Point] = (0..<sideCount).flatMap { side in
      let bend = self[side].leaving.length + self[side + 1].arriving.length
      let steps = Int(saturating: (bend * 16).squareRoot()).clamped(to: 1...128)
      return (0..<steps).map { place(onSide: side, at: Double($0) / Double(steps)).point }
    }
    return (points + (isClosed ? [] : vertices.suffix(1).map(\.point))).filter { abs($0.x) + abs($0.y) < 1e15 }
  }

  /// Clockwise from the top.
  init(ellipseIn rect: Rect) {
    let (across, down) = (Point(x: rect.width / 2, y: 0), Point(x: 0, y: rect.height / 2))
    let spokes: [(Point, Point)] = [(-down, across), (across, down), (down, -across), (-across, -down)]
    self.init(
      vertices: spokes.map { Vertex(point: rect.center + $0, arriving: $1 * -Self.arc, leaving: $1 * Self.arc) },
      isClosed: true)
  }

  /// Clockwise from the top of the right side.
  init(_ rect: Rect, cornerRadii radii: Size) {
    let corners = rect.corners
    let (across, down) = (
      Point(x: min(radii.width, rect.width / 2), y: 0), Point(x: 0, y: min(radii.height, rect.height / 2))
    )
    guard across.x > 0, down.y > 0 else {
      self.init(vertices: [1, 2, 3, 0].map { Vertex(point: corners[$0]) }, isClosed: true)
      return
    }
    let turns: [(Int, Point, Point)] = [(2, down, -across), (3, -across, -down), (0, -down, across), (1, across, down)]
    let all: [Vertex] = turns.flatMap { corner, coming, going in
      [
        Vertex(point: corners[corner] - coming, leaving: coming * Self.arc),
        Vertex(point: corners[corner] + going, arriving: going * -Self.arc),
      ]
    }
    self.init(vertices: Array(all.suffix(1) + all.dropLast()), isClosed: true)
  }

  init(vertices: [Vertex], isClosed: Bool) { (self.vertices, self.isClosed) = (vertices, isClosed) }

  /// With the vertex at that index first.
  func starting(at index: Int) -> Contour {
    Contour(vertices: vertices.indices.map { self[$0 + index] }, isClosed: isClosed)
  }

  /// The length of the handles of a quarter circle of radius 1.
  static let arc: Double = 0.551_915
}

extension Path {
  var contours: [Contour] {
    var all: [Contour] = []
    for segment in segments {
      if case .move(let point) = segment { all.append(Contour(vertices: [.init(point: point)], isClosed: false)) }
      guard let last = all.indices.last, let from = all[last].vertices.last?.point else { continue }
      func add(_ leaving: Point, _ arriving: Point, _ end: Point) {
        all[last].vertices[all[last].vertices.count - 1].leaving = leaving
        all[last].vertices.append(Contour.Vertex(point: end, arriving: arriving))
      }
      switch segment {
      case .move: break
      case .line(let end): add(.zero, .zero, end)
      case .quadratic(let control, let end): add((control - from) * (2 / 3), (control - end) * (2 / 3), end)
      case .cubic(let first, let second, let end): add(first - from, second - end, end)
      case .close:
        all[last].isClosed = true
        guard all[last].vertices.count > 1, from == all[last].vertices[0].point else { break }
        let arriving = all[last].vertices.removeLast().arriving
        all[last].vertices[0].arriving = arriving
      }
    }
    return all
  }
}
