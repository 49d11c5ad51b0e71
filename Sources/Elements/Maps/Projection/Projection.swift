import FlipbookCore

/// Takes longitudes and latitudes to a plane on which the Earth's radius is 1, with y to the north.
struct Projection: Sendable {
  enum Kind: String, CaseIterable, Sendable {
    case equalEarth, mercator, globe
  }

  /// The part of a ring that shows. An edge is drawn from each point to the next, unless a cut made it.
  struct Piece {
    var points: [Point] = []
    var isCut: [Bool] = []

    fileprivate mutating func add(_ point: Point, isCut cut: Bool) {
      points.append(point)
      isCut.append(cut)
    }
  }

  let kind: Kind
  /// It goes to the origin.
  let center: Point
  private let tilt: (sine: Double, cosine: Double)
  private let spin: (sine: Double, cosine: Double)
  private let lift: Double

  init(_ kind: Kind, center: Point) {
    self.kind = kind
    self.center = Point(x: center.x.wrappedDegrees, y: center.y.clamped(to: -90...90))
    spin = (sin(self.center.x * .pi / 180), cos(self.center.x * .pi / 180))
    tilt = (sin(self.center.y * .pi / 180), cos(self.center.y * .pi / 180))
    lift = Self.flat(Point(x: 0, y: self.center.y), kind).y
  }

  /// With how squarely it faces the viewer, which is negative behind the globe.
  func place(of point: Point) -> (point: Point, facing: Double) {
    guard kind == .globe else { return (flat(Point(x: (point.x - center.x).wrappedDegrees, y: point.y)), 1) }
    let own = turned(point.direction)
    return (Point(x: own.x, y: own.y), own.z)
  }

  func pieces(of ring: Ring) -> [Piece] { kind == .globe ? onGlobe(ring) : cutAtEdges(ring) }

  /// Around all of the Earth.
  var outline: [Point] {
    guard kind != .globe else {
      return (0..<360).map { Point(x: cos(Double($0) * .pi / 180), y: sin(Double($0) * .pi / 180)) }
    }
    return (-90...90).map { flat(Point(x: 180, y: Double($0))) }
      + (-90...90).map { flat(Point(x: -180, y: Double(-$0))) }
  }

  /// Equal Earth's polynomial is from Šavrič, Patterson and Jenny (2018).
  static func flat(_ point: Point, _ kind: Kind) -> Point {
    let (longitude, latitude) = (point.x * .pi / 180, point.y * .pi / 180)
    guard kind == .equalEarth else { return Point(x: longitude, y: asinh(tan(latitude.clamped(to: -1.4845...1.4845)))) }
    let sine = 3.0.squareRoot() / 2 * sin(latitude)
    let angle = asin(sine)
    let (square, sixth) = (angle * angle, angle * angle * angle * angle * angle * angle)
    let slope = 1.340264 - 3 * 0.081106 * square + sixth * (7 * 0.000893 + 9 * 0.003796 * square)
    return Point(
      x: 2 * longitude * ((1 - sine * sine) / 3).squareRoot() / slope,
      y: angle * (1.340264 - 0.081106 * square + sixth * (0.000893 + 0.003796 * square)))
  }

  private func flat(_ point: Point) -> Point { Self.flat(point, kind) - Point(x: 0, y: lift) }

  private func turned(_ own: SIMD3<Double>) -> SIMD3<Double> {
    let (x, z) = (own.x * spin.cosine - own.z * spin.sine, own.x * spin.sine + own.z * spin.cosine)
    return SIMD3(x, own.y * tilt.cosine - z * tilt.sine, own.y * tilt.sine + z * tilt.cosine)
  }

  /// Files cut their shapes at the 180th meridian and at the poles, and those cuts are no borders.
  private static func isSeam(from: Point, to: Point, in ring: Ring) -> Bool {
    ring.isClosed
      && (min(abs(from.x.wrappedDegrees), abs(to.x.wrappedDegrees)) > 179.98 || min(abs(from.y), abs(to.y)) > 89.9)
  }

  /// Each copy of the ring, a turn apart, with what lies beyond the map's sides pressed against them.
  private func cutAtEdges(_ ring: Ring) -> [Piece] {
    let first = ((center.x - 180 - ring.bounds.maxX) / 360 + 1e-9).rounded(.up)
    let last = max(first, ((center.x + 180 - ring.bounds.minX) / 360 - 1e-9).rounded(.down))
    return stride(from: first, through: last, by: 1).map { turns in
      var piece = Piece()
      let shift = 360 * turns - center.x
      for (place, from) in ring.points.enumerated() {
        let to = ring.points[ring.isClosed ? (place + 1) % ring.points.count : min(place + 1, ring.points.count - 1)]
        let (start, end, isSeam) = (from.x + shift, to.x + shift, Self.isSeam(from: from, to: to, in: ring))
        piece.add(flat(Point(x: start.clamped(to: -180...180), y: from.y)), isCut: isSeam || abs(start) > 180)
        guard (abs(start) > 180) != (abs(end) > 180) else { continue }
        let side: Double = start < 0 ? -180 : 180
        piece.add(
          flat(Point(x: side, y: mix(from.y, to.y, (side - start) / (end - start)))), isCut: isSeam || abs(end) > 180)
      }
      return piece
    }
  }

  /// What lies behind the globe is pressed against its rim.
  private func onGlobe(_ ring: Ring) -> [Piece] {
    let all = ring.directions.map(turned)
    guard all.contains(where: { $0.z > 0 }) else { return [] }
    var piece = Piece()
    func rim(_ angle: Double) -> Point { Point(x: cos(angle), y: sin(angle)) }
    func followRim(from: SIMD3<Double>, to: SIMD3<Double>) {
      let start = atan2(from.y, from.x)
      let sweep = (atan2(to.y, to.x) - start).remainder(dividingBy: 2 * .pi)
      let count = Int(abs(sweep) / 0.01) + 1
      for step in 0..<count { piece.add(rim(start + sweep * Double(step) / Double(count)), isCut: true) }
    }
    for (place, from) in all.enumerated() {
      let next = ring.isClosed ? (place + 1) % all.count : min(place + 1, all.count - 1)
      let (to, isSeam) = (all[next], Self.isSeam(from: ring.points[place], to: ring.points[next], in: ring))
      let crossing = (from.z > 0) == (to.z > 0) ? to : from + (to - from) * (from.z / (from.z - to.z))
      if from.z > 0 {
        piece.add(Point(x: from.x, y: from.y), isCut: isSeam)
        if to.z <= 0 { followRim(from: crossing, to: to) }
      } else {
        followRim(from: from, to: crossing)
        if to.z > 0 { piece.add(rim(atan2(crossing.y, crossing.x)), isCut: isSeam) }
      }
    }
    // A ring around the far side's centre has gone all round the rim, and so turned inside out.
    guard ring.isClosed, piece.points.signedArea < -0.05 else { return [piece] }
    return [piece, Piece(points: outline, isCut: outline.map { _ in true })]
  }
}
