import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct Polyline: ShapeElement {
  private static let points: Parameter<[Point]> = Parameter(
    "points", .list(.point),
    "Unit points, from `[0, 0]` at the top leading corner to `[1, 1]`. They animate, and morph if their count changes.")
  private static let isClosed: Parameter<Bool> = Parameter(
    "closed", .bool, default: "false", stage: .structure, "Whether the last point joins the first.")
  private static let isSmooth: Parameter<Bool> = Parameter(
    "smooth", .bool, default: "false", stage: .structure,
    "Curves through the points, and never overshoots them. A point given twice stays a corner.")
  private static let cornerRadius: Parameter<Double> = Parameter(
    "cornerRadius", .number(in: .notNegative), default: "0", "Rounds the corners of a line that is not smooth.")

  var declaration: Declaration {
    Declaration(
      .shape, "polyline", "A line or a polygon through points.",
      example: "polyline: {points: [top, trailing, [0.8, 1], [0.2, 1], leading], closed: true, cornerRadius: 12}",
      parameters: [Self.points, Self.isClosed, Self.isSmooth, Self.cornerRadius])
  }

  var leadsWithFill: Bool { false }
  var alwaysMorphs: Bool { true }

  func outlineAppearance(_ arguments: Arguments) -> DigestAppearance? {
    let flags = (arguments[Self.isClosed] ? 1 : 0) + (arguments[Self.isSmooth] ? 2 : 0)
    return DigestAppearance(Digest().adding(arguments[Self.points].count).adding(flags))
  }

  func path(_ arguments: Arguments, in rect: Rect, inset: Double) -> Path {
    let room = rect.inset(by: inset)
    let isClosed = arguments[Self.isClosed]
    let points = arguments[Self.points].map { room.point(at: $0) }
    guard points.count > 1 else { return Path() }
    // An open line's ends are their own neighbours.
    func point(_ index: Int) -> Point {
      points[isClosed ? (index + points.count) % points.count : min(max(index, 0), points.count - 1)]
    }
    let segments =
      arguments[Self.isSmooth]
      ? Self.curves(count: points.count - (isClosed ? 0 : 1), through: point)
      : Path.roundedCorners(count: points.count, radius: arguments[Self.cornerRadius], at: point)
    return Path(segments + (isClosed ? [.close] : []))
  }

  /// Fritsch and Butland's slope between two others, with which a cubic never overshoots.
  static func slope(_ before: Double, _ after: Double) -> Double {
    before * after > 0 ? 2 * before * after / (before + after) : 0
  }

  /// Each coordinate is a monotone cubic.
  private static func curves(count: Int, through point: (Int) -> Point) -> [Path.Segment] {
    func handle(_ index: Int) -> Point {
      let before = point(index) - point(index - 1)
      let after = point(index + 1) - point(index)
      return Point(x: slope(before.x, after.x), y: slope(before.y, after.y)) * (1 / 3)
    }
    return [.move(point(0))]
      + (0..<count).map { .cubic(point($0) + handle($0), point($0 + 1) - handle($0 + 1), point($0 + 1)) }
  }
}
