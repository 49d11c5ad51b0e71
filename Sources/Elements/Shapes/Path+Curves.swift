import FlipbookCore

enum CornerStyle: String, CaseIterable, Sendable {
  case continuous, circular
}

// These outlines start in the middle of the trailing side and run clockwise, as SwiftUI's do.
extension Path {
  /// Eight arcs: with four, a circle 2,000 pixels across would be a quarter of a pixel out of round.
  init(ellipseIn rect: Rect) {
    let handle = 4 / 3 * tan(Double.pi / 16)
    func point(_ eighth: Int, along tangent: Double) -> Point {
      let sine = sin(Double(eighth % 8) * .pi / 4)
      let cosine = cos(Double(eighth % 8) * .pi / 4)
      return rect.point(at: Point(x: (1 + cosine - tangent * sine) / 2, y: (1 + sine + tangent * cosine) / 2))
    }
    let arcs: [Segment] = (0..<8).map {
      .cubic(point($0, along: handle), point($0 + 1, along: -handle), point($0 + 1, along: 0))
    }
    self.init([.move(point(0, along: 0))] + arcs + [.close])
  }

  init(_ rect: Rect, cornerRadius: Double, style: CornerStyle) {
    let radius = cornerRadius.clamped(to: 0...min(rect.width, rect.height) / 2)
    self.init([.move(Point(x: rect.maxX, y: rect.center.y))])
    segments.reserveCapacity(18)
    let corners = rect.corners
    var back = Point(x: 0, y: -radius)
    var ahead = Point(x: -radius, y: 0)
    for turn in 0..<4 {
      // In units of the radius, measured from the corner along the side it is reached by and the side it is left by.
      func point(_ before: Double, _ after: Double) -> Point { corners[(turn + 2) % 4] + back * before + ahead * after }
      if radius == 0 {
        segments.append(.line(point(0, 0)))
      } else if style == .circular {
        segments += [.line(point(1, 0)), .cubic(point(0.447_715, 0), point(0, 0.447_715), point(0, 1))]
      } else {
        let first = Self.easing(side: turn % 2 == 0 ? rect.height : rect.width, radius: radius)
        let second = Self.easing(side: turn % 2 == 0 ? rect.width : rect.height, radius: radius)
        segments += [
          .line(point(first.reach, 0)),
          .cubic(point(first.far, 0), point(first.near, 0), point(0.631_494, 0.074_911)),
          .cubic(point(0.372_824, 0.169_060), point(0.169_060, 0.372_824), point(0.074_911, 0.631_494)),
          .cubic(point(0, second.near), point(0, second.far), point(0, second.reach)),
        ]
      }
      (back, ahead) = (-ahead, back)
    }
    segments.append(.close)
  }

  /// How a continuous corner eases into a side. A short side leaves it less room.
  private static func easing(side: Double, radius: Double) -> (reach: Double, far: Double, near: Double) {
    let reach = min(1.528_665, side / (2 * radius))
    let share = (reach - 1) / 0.528_665
    return (reach, mix(0.96, 1.088_49, share), mix(0.82, 0.868_407, share))
  }
}

extension Path {
  /// A line through `count` points, in which `point(-1)` and `point(count)` are the neighbours of its ends. An arc takes at most half of each side that it joins.
  static func roundedCorners(count: Int, radius: Double, at point: (Int) -> Point) -> [Path.Segment] {
    (0..<count).flatMap { index -> [Path.Segment] in
      let corner = point(index)
      func reach(_ end: Point) -> Path.Segment { index == 0 ? .move(end) : .line(end) }
      let back = point(index - 1) - corner
      let ahead = point(index + 1) - corner
      let turn = abs(atan2(back.x * ahead.y - back.y * ahead.x, -back.x * ahead.x - back.y * ahead.y))
      let cut = min(radius * tan(turn / 2), back.length / 2, ahead.length / 2)
      guard cut > 1e-9 else { return [reach(corner)] }
      let start = back * (cut / back.length)
      let end = ahead * (cut / ahead.length)
      let remainder = 1 - 4 / 3 * tan(turn / 4) / tan(turn / 2)
      return [reach(corner + start), .cubic(corner + start * remainder, corner + end * remainder, corner + end)]
    }
  }
}
