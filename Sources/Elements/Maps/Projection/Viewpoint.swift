import FlipbookCore

/// What part of the Earth a map shows.
struct Viewpoint: Sendable {
  var center: Point
  /// Points for each of the Earth's radii.
  var scale: Double

  init(center: Point, scale: Double) {
    self.center = center
    self.scale = scale
  }

  init(ofWorldIn size: Size, kind: Projection.Kind) {
    // Mercator's poles lie at infinity, so it shows from Cape Horn to Greenland.
    center = kind == .globe ? Point(x: 0, y: 20) : kind == .mercator ? Point(x: 10, y: 43) : Point(x: 0, y: 0)
    let extent =
      kind == .mercator
      ? Size(width: 2 * .pi, height: 4.2) : Rect(enclosing: Projection(kind, center: center).outline).size
    scale = min(size.width / extent.width, size.height / extent.height)
  }

  /// The rings take `share` of the width or the height. It is centred opposite the widest gap between them.
  init(fitting rings: [Ring], in size: Size, kind: Projection.Kind, share: Double) {
    self.init(ofWorldIn: size, kind: kind)
    let spans = rings.map { (west: $0.bounds.minX.wrappedDegrees, width: $0.bounds.width) }.sorted { $0.west < $1.west }
    guard !spans.isEmpty else { return }
    var (reach, gap) = ((spans.map { $0.west + $0.width }.max() ?? 0) - 360, (width: 0.0, middle: 180.0))
    for span in spans {
      if span.west - reach > max(gap.width, 10) { gap = (span.west - reach, (span.west + reach) / 2) }
      reach = max(reach, span.west + span.width)
    }
    var (south, north) = (rings.map(\.bounds.minY).min() ?? 0, rings.map(\.bounds.maxY).max() ?? 0)
    let middle = [south, north].reduce(0) { $0 + Projection.flat(Point(x: 0, y: $1), kind).y / 2 }
    for _ in 0..<(kind == .globe ? 0 : 40) {
      if Projection.flat(Point(x: 0, y: (south + north) / 2), kind).y < middle {
        south = (south + north) / 2
      } else {
        north = (south + north) / 2
      }
    }
    let aroundPole = kind == .globe && gap.width == 0 && min(abs(south), abs(north)) > 45
    center = Point(x: (gap.middle + 180).wrappedDegrees, y: aroundPole ? (south < 0 ? -90 : 90) : (south + north) / 2)
    let projection = Projection(kind, center: center)
    let half = rings.lazy.flatMap(\.points).map { projection.place(of: $0).point }.reduce(Point.zero) {
      Point(x: max($0.x, abs($1.x)), y: max($0.y, abs($1.y)))
    }
    // A lone point gets the room of a town.
    let least = half == .zero ? 0.002 : 1e-7
    scale = max(
      kind == .mercator ? 0 : scale, share * min(size.width / max(half.x, least), size.height / max(half.y, least)) / 2)
  }

  /// Rises as far as the distance asks and comes down again, on van Wijk and Nuij's path of even apparent speed.
  func flying(to other: Viewpoint, by share: Double, in size: Size, kind: Projection.Kind) -> Viewpoint {
    let step = Point(x: (other.center.x - center.x).wrappedDegrees, y: other.center.y - center.y)
    let distance = kind == .globe ? center.angle(to: other.center) : step.length * .pi / 180
    let (first, last) = (size.width / scale, size.width / other.scale)
    guard distance > 1e-4 * max(first, last) else {
      return Viewpoint(center: center + step * share, scale: scale * pow(other.scale / scale, share))
    }
    let (spread, pull) = (last * last - first * first, 4 * distance * distance)
    let (start, end) = (
      -asinh((spread + pull) / (4 * first * distance)), -asinh((spread - pull) / (4 * last * distance))
    )
    let own = mix(start, end, share)
    let travelled = first / (2 * distance) * sinh(own - start) / cosh(own)
    return Viewpoint(
      center: kind == .globe ? center.alongGreatCircle(to: other.center, by: travelled) : center + step * travelled,
      scale: scale * cosh(own) / cosh(start))
  }
}
