import FlipbookCore
import FlipbookScene

/// The entries of a path's `segments`.
enum PathSegment {
  private static let to: Parameter<Point> = Parameter("to", .point, "Where it ends.")
  private static let control: Parameter<Point> = Parameter("control", .point, "The control point, or the first of two.")
  private static let secondControl: Parameter<Point?> = Parameter(
    "control2", .optional(.point), "It makes the curve cubic.")
  private static let center: Parameter<Point> = Parameter("center", .point, "In points.")
  private static let radius: Parameter<Double> = Parameter("radius", .number(in: .notNegative), "In points.")
  private static let start: Parameter<Double> = Parameter("from", .angle, default: "0", "0 points to the right.")
  private static let end: Parameter<Double> = Parameter("to", .angle, default: "360", "Above `from` it runs clockwise.")

  private static let move: Parameter<Point?> = Parameter("move", .optional(.point), "Starts anew at a point.")
  private static let line: Parameter<Point?> = Parameter(
    "line", .optional(.point), "A line to a point. The first one starts there.")
  private static let curve: Parameter<Arguments?> = Parameter(
    "curve", .optional(.record([to, control, secondControl])), "A Bézier curve.")
  private static let arc: Parameter<Arguments?> = Parameter(
    "arc", .optional(.record([center, radius, start, end])), "Part of a circle, with a line to its start.")
  private static let close: Parameter<Bool> = Parameter("close", .bool, default: "false", "A line back to the start.")

  static let parameters: [any AnyParameter] = [move, line, curve, arc, close, ParameterDescriptor.repetition]

  /// The same for lists that differ only in their numbers.
  static func build(of segments: [Arguments]) -> String {
    String(segments.flatMap { $0.values.map { $0 == .none ? "-" : "x" } })
  }

  static func path(of segments: [Arguments]) -> Path {
    var path = Path()
    func reach(_ point: Point) {
      path.segments.append(path.segments.isEmpty || path.segments.last == .close ? .move(point) : .line(point))
    }
    for segment in segments {
      if let point = segment[move] { path.segments.append(.move(point)) }
      segment[line].map(reach)
      if let own = segment[curve] {
        path.segments.append(
          own[secondControl].map { .cubic(own[control], $0, own[to]) } ?? .quadratic(own[control], own[to]))
      }
      if let own = segment[arc] {
        let sweep = (own[end] - own[start]).clamped(to: -3600...3600) * .pi / 180
        let count = max(1, Int((abs(sweep) / (.pi / 4)).rounded(.up)))
        let handle = 4 / 3 * tan(sweep / Double(count) / 4)
        func point(_ step: Int, along tangent: Double) -> Point {
          let angle = own[start] * .pi / 180 + sweep * Double(step) / Double(count)
          return own[center] + Point(x: cos(angle) - tangent * sin(angle), y: sin(angle) + tangent * cos(angle))
            * own[radius]
        }
        reach(point(0, along: 0))
        path.segments += (0..<count).map {
          .cubic(point($0, along: handle), point($0 + 1, along: -handle), point($0 + 1, along: 0))
        }
      }
      if segment[close] { path.segments.append(.close) }
    }
    return path
  }
}
