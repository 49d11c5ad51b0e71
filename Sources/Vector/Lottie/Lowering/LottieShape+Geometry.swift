import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

extension LottieShape.Outline {
  func contour(_ moment: LottieLowering.Moment) throws -> Contour {
    func rect(_ center: Animated, _ size: Animated) -> Rect {
      let extent = moment[size].point
      return Rect(center: moment[center].point, size: Size(width: abs(extent.x), height: abs(extent.y)))
    }
    switch self {
    case .path(let path): return moment[path].contour
    case .ellipse(let center, let size): return Contour(ellipseIn: rect(center, size))
    case .rectangle(let center, let size, let radius):
      let box = rect(center, size)
      let corner = min(moment.number(radius), box.width / 2, box.height / 2)
      return Contour(box, cornerRadii: Size(width: corner, height: corner))
    case .star(let star):
      let count = max(0, Int(saturating: moment.number(star.points))) * star.rings.count
      try moment.lowering.spend(count / 16)
      let vertices = (0..<count).map { index in
        let ring = star.rings[index % star.rings.count]
        let turn = Affine.rotation(degrees: moment.number(star.rotation) + 360 * Double(index) / Double(count))
        let radius = moment.number(ring.radius)
        let reach = .pi * radius / Double(count) * Double(star.rings.count) / 2 * moment.number(ring.roundness) / 100
        let handle = turn.apply(to: Point(x: reach, y: 0))
        return Contour.Vertex(
          point: moment[star.center].point + turn.apply(to: Point(x: 0, y: -radius)), arriving: -handle, leaving: handle
        )
      }
      return Contour(vertices: vertices, isClosed: true)
    }
  }
}

extension LottieShape.Modifier {
  func apply(to paths: inout ArraySlice<Path>, _ moment: LottieLowering.Moment) throws {
    func change(_ body: (Contour) throws -> Path) throws {
      for index in paths.indices {
        paths[index] = Path(try paths[index].contours.flatMap { try body($0).segments })
        try moment.lowering.spend(paths[index].segments.count / 4)
      }
    }
    try moment.lowering.spend(paths.count)
    switch self {
    case .merge: break
    case .roundCorners(let radius): try change { $0.withRoundCorners(radius: moment.number(radius)).path }
    case .pucker(let amount): try change { $0.bloated(by: moment.number(amount) / 100).path }
    case .offset(let amount, let join, let limit):
      try change {
        try PathAlgebra.offset($0.path, by: moment.number(amount), join: join, miterLimit: moment.number(limit))
      }
    case .zigZag(let size, let ridges, let kind):
      let count = max(0, Int(saturating: moment.number(ridges).rounded()))
      try change { contour in
        try moment.lowering.spend(min(count, Limit.vectorLayers.most) * contour.sideCount)
        return contour.zigZag(size: moment.number(size), ridges: count, isSmooth: moment.number(kind) == 2).path
      }
    case .trim(let start, let end, let offset, let isSequential):
      let (low, high) = (min(moment.share(start), moment.share(end)), max(moment.share(start), moment.share(end)))
      guard high - low < 1 - 1e-6 else { return }
      let shifted = low + moment.number(offset) / 360
      let from = shifted - shifted.rounded(.down)
      let lengths = paths.map { isSequential ? $0.length : 1 }
      var (passed, total) = (0.0, isSequential ? lengths.reduce(0, +) : 1)
      for (index, length) in zip(paths.indices, lengths) {
        // The stretch may run past the end, and go on from the start.
        let parts = [from, from - 1].map { start in
          length > 0 && high - low > 1e-6
            ? paths[index].trimmed(
              from: (start * total - passed) / length, to: ((start + high - low) * total - passed) / length
            ).segments : []
        }
        let isJoined =
          paths[index].segments.last == .close && !parts[0].isEmpty && paths[index].contours.count == 1
          && total == length
        paths[index] = Path(parts[0] + parts[1].dropFirst(isJoined ? 1 : 0))
        if isSequential { passed += length }
      }
    }
  }
}

extension Contour {
  fileprivate func withRoundCorners(radius: Double) -> Contour {
    guard radius > 0 else { return self }
    let rounded = vertices.enumerated().flatMap { index, vertex -> [Vertex] in
      guard vertex.arriving == .zero, vertex.leaving == .zero, isClosed || (index > 0 && index < vertices.count - 1)
      else { return [vertex] }
      let cuts = [self[index - 1], self[index + 1]].map { other in
        let side = other.point - vertex.point
        return side.length > 0 ? side * min(0.5, radius / side.length) : .zero
      }
      return [
        Vertex(point: vertex.point + cuts[0], leaving: cuts[0] * -Self.arc),
        Vertex(point: vertex.point + cuts[1], arriving: cuts[1] * -Self.arc),
      ]
    }
    return Contour(vertices: rounded, isClosed: isClosed)
  }

  /// Points move toward the middle of its bounds, and the ends of their handles away from it.
  fileprivate func bloated(by amount: Double) -> Contour {
    let center = path.exactBounds.center
    let moved = vertices.map { vertex in
      let point = vertex.point + (center - vertex.point) * amount
      func handle(_ own: Point) -> Point { center + (vertex.point + own - center) * (1 + amount) - point }
      return Vertex(point: point, arriving: handle(vertex.arriving), leaving: handle(vertex.leaving))
    }
    return Contour(vertices: moved, isClosed: isClosed)
  }

  fileprivate func zigZag(size: Double, ridges: Int, isSmooth: Bool) -> Contour {
    guard size != 0, sideCount > 0 else { return self }
    var points: [Vertex] = []
    func reach(_ side: Int) -> Double {
      isSmooth ? (self[side + 1].point - self[side].point).length / Double(2 * ridges + 2) : 0
    }
    func add(_ point: Point, heading way: Point, back: Double, ahead: Double) {
      let unit = way.length > 0 ? way * (1 / way.length) : .zero
      let outward = Point(x: unit.y, y: -unit.x) * (points.count % 2 == 0 ? -size : size)
      points.append(Vertex(point: point + outward, arriving: unit * -back, leaving: unit * ahead))
    }
    for side in 0...sideCount {
      let (before, after) = isClosed ? (side - 1, side + 1) : (max(0, side - 1), min(sideCount, side + 1))
      add(self[side].point, heading: self[after].point - self[before].point, back: reach(side - 1), ahead: reach(side))
      for ridge in 0..<(side < sideCount ? ridges : 0) {
        let (point, way) = place(onSide: side, at: Double(ridge + 1) / Double(ridges + 1))
        add(point, heading: way, back: reach(side), ahead: reach(side))
      }
    }
    return Contour(vertices: points, isClosed: isClosed)
  }
}
