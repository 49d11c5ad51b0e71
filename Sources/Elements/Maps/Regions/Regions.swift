import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// The shapes of a map. Points are longitudes and latitudes, in degrees.
final class Regions: LoadedRows, Digested {
  let rows: [Value]
  let shapes: [Region]
  let isWorld: Bool
  let digest: Digest
  private let places: [String: Int]

  /// `keys` has the names of each shape, in ranks of which the first counts most. One that several share names none.
  init(rows: [Value], shapes: [Region], keys: [[[String]]], isWorld: Bool = false) {
    (self.rows, self.shapes, self.isWorld) = (rows, shapes, isWorld)
    digest =
      isWorld
      ? Digest()
      : shapes.lazy.flatMap(\.rings).reduce(Value.list(rows).hashed(into: Digest())) {
        $1.points.reduce($0.adding($1.points.count)) { $0.adding($1) }
      }
    places = keys.reduce(into: [:]) { places, rank in
      let pairs = rank.enumerated().flatMap { place, names in Set(names.map(Self.key)).map { ($0, place) } }
      places.merge(Dictionary(pairs) { _, _ in -1 }.filter { $0.value >= 0 && !$0.key.isEmpty }) { first, _ in first }
    }
  }

  func place(named name: String) -> Int? { places[Self.key(of: name)] }

  func require(_ name: String, at span: SourceSpan?) throws(Diagnostic) -> Int {
    if let place = place(named: name) { return place }
    throw Diagnostic(
      rule: "unknown-region", "no region is called `\(name.prefix(40))`", hint: hint(for: name), at: span)
  }

  func hint(for name: String) -> String {
    spellingHint(
      for: name, in: shapes.map(\.name),
      otherwise: isWorld
        ? "write its English name or its ISO code, as in `BRA`"
        : "write its `id`, or a property that no other feature shares")
  }

  /// Case, punctuation, an article and leading zeros do not count.
  private static func key(of name: String) -> String {
    let words = name.lowercased().replacing("&", with: " and ").split { !$0.isLetter && !$0.isNumber }.filter {
      $0 != "the"
    }
    return Int(name).map(String.init) ?? words.map { $0 == "st" && words.count > 1 ? "saint" : $0 }.joined()
  }
}

struct Region: Sendable {
  let name: String
  /// A place is inside if an odd number of the closed ones are around it.
  let rings: [Ring]
  /// Where its label goes.
  let center: Point

  init(name: String, rings: [Ring], center: Point? = nil) {
    (self.name, self.rings) = (name, rings)
    self.center = center ?? rings.max { $0.area < $1.area }?.middle(among: rings) ?? .zero
  }

  /// Its largest piece with those that lie near or are large too, so that France is framed without Guiana.
  var mainland: [Ring] {
    guard let largest = rings.max(by: { $0.area < $1.area }) else { return [] }
    var (bounds, kept, rest) = (largest.bounds, [Ring](), rings)
    while true {
      func shifted(_ ring: Ring) -> Rect {
        ring.bounds.offset(by: Point(x: 360 * ((bounds.center.x - ring.bounds.center.x) / 360).rounded(), y: 0))
      }
      let split = rest.partition {
        $0.area >= 0.3 * largest.area || !shifted($0).inset(by: -3).intersection(bounds).isEmpty
      }
      guard split < rest.count else { return kept }
      bounds = rest[split...].map(shifted).reduce(bounds) { $0.union($1) }
      kept += rest[split...]
      rest.removeSubrange(split...)
    }
  }
}

/// An outline or a line. Its longitudes run on past 180° instead of leaping, and a closed one turns anticlockwise.
struct Ring: Sendable {
  /// In degrees. Longer edges are divided, so that a projection can bend them.
  static let longestEdge: Double = 2

  let points: [Point]
  /// The same on the unit sphere, so that a turning globe needs no sines.
  let directions: [SIMD3<Double>]
  let isClosed: Bool
  let bounds: Rect
  /// In square degrees at the equator.
  let area: Double

  init(_ written: [Point], isClosed: Bool) {
    var points = Array(written.prefix(1))
    func go(to next: Point) {
      let last = points[points.count - 1]
      let count = Int((max(abs(next.x - last.x), abs(next.y - last.y)) / Self.longestEdge).rounded(.up))
      if count > 0 {
        points += (1...count).map { $0 == count ? next : last + (next - last) * (Double($0) / Double(count)) }
      }
    }
    var turns = 0.0
    for (last, next) in zip(written, written.dropFirst() + written.prefix(isClosed ? 1 : 0)) {
      // An edge takes the short way round, unless it spans the whole map as the foot of Antarctica does.
      if min(abs(last.x), abs(next.x)) < 179.99 || abs(next.x - last.x) > 360.01 {
        turns -= ((next.x - last.x) / 360).rounded(.toNearestOrEven)
      }
      go(to: Point(x: next.x + 360 * turns, y: next.y))
    }
    if isClosed, turns != 0 {
      let pole: Double = written.reduce(0) { $0 + $1.y } < 0 ? -90 : 90
      for corner in [Point(x: points[points.count - 1].x, y: pole), Point(x: points[0].x, y: pole), points[0]] {
        go(to: corner)
      }
    }
    if isClosed, points.count > 1 { points.removeLast() }
    let signed = isClosed ? points.signedArea : 0
    self.points = signed < 0 ? points.reversed() : points
    directions = self.points.map(\.direction)
    self.isClosed = isClosed
    bounds = Rect(enclosing: points)
    area = abs(signed) * cos(bounds.center.y * .pi / 180)
  }

  /// The middle of its widest stretch at half its height, which lies inside it whatever its shape.
  func middle(among rings: [Ring]) -> Point {
    let y = bounds.center.y
    var crossings: [Double] = []
    for ring in rings where ring.isClosed && bounds.encloses(ring.bounds) {
      for (from, to) in zip(ring.points, ring.points.dropFirst() + ring.points.prefix(1))
      where (from.y > y) != (to.y > y) {
        crossings.append(mix(from.x, to.x, (y - from.y) / (to.y - from.y)))
      }
    }
    crossings.sort()
    func width(_ end: Int) -> Double { crossings[end] - crossings[end - 1] }
    let widest = stride(from: 1, to: crossings.count, by: 2).max { width($0) < width($1) }
    return widest.map { Point(x: crossings[$0] - width($0) / 2, y: y) } ?? points[points.count / 2]
  }

  /// Along the great circle, as far as `progress`.
  init(from: Point, to: Point, progress: Double) {
    let count = Int(from.angle(to: to) * 180 / .pi).clamped(to: 8...180)
    self.init(
      (0...count).map { from.alongGreatCircle(to: to, by: progress * Double($0) / Double(count)) }, isClosed: false)
  }
}

extension [Point] {
  /// Positive if it turns from x towards y.
  var signedArea: Double {
    indices.reduce(0) { $0 + (self[$1].x * self[($1 + 1) % count].y - self[($1 + 1) % count].x * self[$1].y) / 2 }
  }
}
