/// A contour as points, which take in all its corners, for a `PathMorph`.
struct SampledContour {
  private struct Sample {
    let point: Point
    /// In the unit square around the whole path, so that neither size nor place has a say in the matching.
    let unit: Point
  }

  /// For the longest contour of a path.
  private static let sampleCount: Double = 180
  /// Beyond this many pairs of samples, points are matched by their order alone.
  private static let mostPairs: Int = 1 << 20
  /// How far apart two samples may as well be if their directions differ by a radian.
  private static let directionWeight: Double = 0.08

  /// A closed one does not repeat its first.
  private var samples: [Sample]
  let isClosed: Bool
  /// Signed, in the unit square.
  private(set) var area: Double
  private let middle: Sample

  /// The largest first.
  static func all(of path: Path) -> [SampledContour] {
    let contours = path.measuredContours
    let longest = contours.map(\.length).max() ?? 0
    let box = path.controlBounds
    let least = max(box.width, box.height) / 5
    let scale = Affine.scale(x: 1 / max(box.width, least), y: 1 / max(box.height, least))
    let toUnit = Affine.translation(-box.center).then(scale)
    return contours.map { contour in
      let ends = contour.starts.dropFirst() + [contour.length]
      let distances = zip(contour.starts, ends).flatMap { start, end in
        let count = Int(((end - start) / longest * sampleCount).rounded(.up).clamped(to: 1...sampleCount))
        let steps = contour.starts.count < 30 ? max(count, 4) : count
        return (0..<steps).map { mix(start, end, Double($0) / Double(steps)) }
      }
      let points = (distances + (contour.isClosed ? [] : [contour.length])).map { contour.place(at: $0).point }
      return SampledContour(points.map { Sample(point: $0, unit: toUnit.apply(to: $0)) }, isClosed: contour.isClosed)
    }.sorted { abs($0.area) > abs($1.area) }
  }

  private init(_ samples: [Sample], isClosed: Bool) {
    self.samples = samples
    self.isClosed = isClosed
    area = zip(samples, samples.dropFirst() + samples.prefix(1)).reduce(0) { sum, pair in
      sum + (pair.0.unit.x * pair.1.unit.y - pair.0.unit.y * pair.1.unit.x) / 2
    }
    middle = Sample(
      point: Rect(enclosing: samples.map(\.point)).center, unit: Rect(enclosing: samples.map(\.unit)).center)
  }

  var reversed: SampledContour { SampledContour(samples.reversed(), isClosed: isClosed) }
  var collapsed: SampledContour { SampledContour([middle], isClosed: isClosed) }

  func distance(to other: SampledContour) -> Double {
    (middle.unit - other.middle.unit).length + abs(abs(area).squareRoot() - abs(other.area).squareRoot())
  }

  /// Every sample of each is in at least one pair, in order.
  func matched(with other: SampledContour) -> [(from: Point, to: Point)] {
    var (old, new) = (samples, other.samples)
    if other.isClosed { new = Self.turned(new, toward: old) } else if isClosed { old = Self.turned(old, toward: new) }
    if isClosed { old.append(old[0]) }
    if other.isClosed { new.append(new[0]) }
    func point(_ samples: [Sample], _ first: Int, _ last: Int, _ share: Double) -> Point {
      let place = mix(Double(first), Double(last), share)
      let index = Int(place)
      return samples[index].point + (samples[min(index + 1, last)].point - samples[index].point)
        * (place - Double(index))
    }
    let pins = Self.pins(old, new)
    return [(old[0].point, new[0].point)]
      + zip(pins, pins.dropFirst()).flatMap { start, end in
        let shares = [end.old - start.old, end.new - start.new].flatMap { count in
          (0..<count).map { Double($0 + 1) / Double(count) }
        }
        return Set(shares).sorted().map { (point(old, start.old, end.old, $0), point(new, start.new, end.new, $0)) }
      }
  }

  /// The pairs of an alignment that are kept: those of two corners, and a few more. Between them both contours run
  /// evenly, since the alignment's own small stalls would show as kinks.
  private static func pins(_ old: [Sample], _ new: [Sample]) -> [(old: Int, new: Int)] {
    var pins = [(old: 0, new: 0)]
    let end = (old: old.count - 1, new: new.count - 1)
    guard old.count * new.count <= mostPairs else { return pins + [end] }
    let (from, to) = (features(of: old), features(of: new))
    func isCorner(_ feature: SIMD8<Double>) -> Bool {
      hypot(feature[2] - feature[4], feature[3] - feature[5]) > directionWeight / 2
    }
    let stride = (old.count + new.count) / 8 + 1
    for (row, column) in alignment(from, to) {
      guard let last = pins.last, row > last.old, column > last.new, row < end.old, column < end.new else { continue }
      let isFar = row + column - last.old - last.new >= stride && end.old + end.new - row - column >= stride / 2
      if isFar || (isCorner(from[row]) && isCorner(to[column])) { pins.append((row, column)) }
    }
    return pins + [end]
  }

  /// A closed contour, started where it best follows the other.
  private static func turned(_ samples: [Sample], toward other: [Sample]) -> [Sample] {
    func cost(_ start: Int) -> Double {
      (0..<24).reduce(0) { sum, step in
        let gap =
          samples[(start + step * samples.count / 24) % samples.count].unit - other[step * other.count / 24].unit
        return sum + (gap.x * gap.x + gap.y * gap.y) * (step == 0 ? 24 : 1)
      }
    }
    let costs = samples.indices.map(cost)
    let best = costs.indices.min { costs[$0] < costs[$1] } ?? 0
    return Array(samples[best...] + samples[..<best])
  }

  /// Dynamic time warping, by how far two samples lie apart and how their directions differ.
  private static func alignment(_ old: [SIMD8<Double>], _ new: [SIMD8<Double>]) -> [(Int, Int)] {
    let width = new.count
    let stall = 0.004
    var costs = [Double](repeating: 0, count: old.count * width)
    func step(to row: Int, _ column: Int) -> (cost: Double, row: Int, column: Int) {
      var best = (
        cost: row > 0 && column > 0 ? costs[(row - 1) * width + column - 1] : .infinity, row: row - 1,
        column: column - 1
      )
      if row > 0, case let cost = costs[(row - 1) * width + column] + stall, cost < best.cost || column == 0 {
        best = (cost, row - 1, column)
      }
      if column > 0, case let cost = costs[row * width + column - 1] + stall, cost < best.cost || row == 0 {
        best = (cost, row, column - 1)
      }
      return best
    }
    for row in old.indices {
      for column in new.indices where row + column > 0 {
        let gap = old[row] - new[column]
        costs[row * width + column] = step(to: row, column).cost + (gap * gap).sum()
      }
    }
    var pairs = [(old.count - 1, new.count - 1)]
    while let (row, column) = pairs.last, row + column > 0 {
      let before = step(to: row, column)
      pairs.append((before.row, before.column))
    }
    return pairs.reversed()
  }

  /// Its place, and the directions in which the contour reaches and leaves it.
  private static func features(of samples: [Sample]) -> [SIMD8<Double>] {
    func direction(from index: Int) -> Point {
      guard index >= 0, index + 1 < samples.count else { return .zero }
      let step = samples[index + 1].unit - samples[index].unit
      return step.length > 0 ? step * (directionWeight / step.length) : .zero
    }
    return samples.indices.map { index in
      let (unit, before, after) = (samples[index].unit, direction(from: index - 1), direction(from: index))
      return SIMD8(unit.x, unit.y, before.x, before.y, after.x, after.y, 0, 0)
    }
  }
}
