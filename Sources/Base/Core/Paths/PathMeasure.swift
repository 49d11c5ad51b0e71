extension Path {
  /// The part between two shares of the arc length of all subpaths together. Curves stay curves.
  package func trimmed(from: Double, to: Double) -> Path {
    if from <= 0, to >= 1 { return self }
    var part = Path(fillRule: fillRule)
    guard from < to else { return part }
    let contours = measuredContours
    let total = contours.reduce(0) { $0 + $1.length }
    var passed = 0.0
    for contour in contours {
      let start = max(0, from * total - passed)
      let end = min(contour.length, to * total - passed)
      if start < end { contour.append(from: start, to: end, to: &part.segments) }
      passed += contour.length
    }
    return part
  }

  package var length: Double { measuredContours.reduce(0) { $0 + $1.length } }

  /// The subpaths that have a length.
  var measuredContours: [MeasuredContour] {
    var contours = [MeasuredContour]()
    var contour = MeasuredContour()
    var first = Point.zero
    var pen = Point.zero
    func advance(_ piece: MeasuredPiece) {
      contour.add(piece)
      pen = piece.end
    }
    func finish() {
      if contour.length > 0 { contours.append(contour) }
      contour = MeasuredContour()
      pen = first
    }
    for segment in segments {
      switch segment {
      case .move(let point):
        first = point
        finish()
      case .line(let end): advance(MeasuredPiece(lineFrom: pen, to: end))
      case .quadratic(let control, let end):
        advance(MeasuredPiece(pen, pen + (control - pen) * (2 / 3), end + (control - end) * (2 / 3), end))
      case .cubic(let leaving, let arriving, let end): advance(MeasuredPiece(pen, leaving, arriving, end))
      case .close:
        advance(MeasuredPiece(lineFrom: pen, to: first))
        contour.isClosed = true
        finish()
      }
    }
    finish()
    return contours
  }
}

/// A subpath that can be cut at distances along it.
struct MeasuredContour {
  private var pieces: [MeasuredPiece] = []
  /// How far along each piece starts.
  private(set) var starts: [Double] = []
  private(set) var length: Double = 0
  var isClosed: Bool = false

  fileprivate mutating func add(_ piece: MeasuredPiece) {
    guard piece.length > 0, piece.length.isFinite else { return }
    pieces.append(piece)
    starts.append(length)
    length += piece.length
  }

  /// The point at a distance along it, and the unit vector in which it runs there.
  func place(at distance: Double) -> (point: Point, direction: Point) {
    let index = max(0, starts.partitionIndex { $0 > distance } - 1)
    let piece = pieces[index]
    let t = piece.parameter(at: distance - starts[index])
    let chord = piece.point(at: min(1, t + 1e-4)) - piece.point(at: max(0, t - 1e-4))
    return (piece.point(at: t), chord.length > 0 ? chord * (1 / chord.length) : Point(x: 1, y: 0))
  }

  /// Appends the stretch as a new subpath, or as more of the last one if `continuing`.
  func append(from start: Double, to end: Double, to segments: inout [Path.Segment], continuing: Bool = false) {
    var index = max(0, starts.partitionIndex { $0 > start } - 1)
    var from = pieces[index].parameter(at: start - starts[index])
    if !continuing { segments.append(.move(pieces[index].point(at: from))) }
    repeat {
      segments.append(pieces[index].segment(from: from, to: pieces[index].parameter(at: end - starts[index])))
      index = index + 1
      from = 0
    } while index < pieces.count && starts[index] < end
    if isClosed, start <= 0, end >= length { segments.append(.close) }
  }
}

/// A line or a cubic Bézier curve with its arc length.
private struct MeasuredPiece {
  private static let steps: Int = 16

  let start: Point
  let controls: (Point, Point)?
  let end: Point
  /// A curve's length up to each of `steps` + 1 even parameters.
  private var marks: [Double] = []
  private(set) var length: Double = 0

  init(lineFrom start: Point, to end: Point) {
    self.start = start
    controls = nil
    self.end = end
    length = (end - start).length
  }

  init(_ start: Point, _ leaving: Point, _ arriving: Point, _ end: Point) {
    self.start = start
    controls = (leaving, arriving)
    self.end = end
    marks.reserveCapacity(Self.steps + 1)
    marks.append(0)
    for step in 0..<Self.steps {
      length += distance(from: Double(step) / Double(Self.steps), to: Double(step + 1) / Double(Self.steps))
      marks.append(length)
    }
  }

  func point(at t: Double) -> Point { blossom(t, t, t) }

  func segment(from a: Double, to b: Double) -> Path.Segment {
    controls == nil ? .line(point(at: b)) : .cubic(blossom(a, a, b), blossom(a, b, b), point(at: b))
  }

  func parameter(at target: Double) -> Double {
    if target <= 0 || target >= length { return target <= 0 ? 0 : 1 }
    guard let step = marks.lastIndex(where: { $0 <= target }) else { return target / length }
    let low = Double(step) / Double(Self.steps)
    let high = Double(step + 1) / Double(Self.steps)
    var t = mix(low, high, (target - marks[step]) / (marks[step + 1] - marks[step]))
    for _ in 0..<4 {
      let correction = (marks[step] + distance(from: low, to: t) - target) / speed(at: t)
      if correction.isFinite { t = (t - correction).clamped(to: low...high) }
    }
    return t
  }

  /// De Casteljau's construction with a parameter for each level, which gives the control points of any part.
  private func blossom(_ a: Double, _ b: Double, _ c: Double) -> Point {
    func between(_ from: Point, _ to: Point, _ t: Double) -> Point { from * (1 - t) + to * t }
    guard let (leaving, arriving) = controls else { return between(start, end, c) }
    let middle = between(leaving, arriving, a)
    return between(between(between(start, leaving, a), middle, b), between(middle, between(arriving, end, a), b), c)
  }

  private func speed(at t: Double) -> Double {
    let step = blossom(t, t, 1) - blossom(t, t, 0)
    return 3 * (step.x * step.x + step.y * step.y).squareRoot()
  }

  /// Three-point Gauss-Legendre quadrature.
  private func distance(from a: Double, to b: Double) -> Double {
    let middle = (a + b) / 2
    let reach = (b - a) / 2 * 0.6.squareRoot()
    return (b - a) / 18 * (8 * speed(at: middle) + 5 * (speed(at: middle - reach) + speed(at: middle + reach)))
  }
}
