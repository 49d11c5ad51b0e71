import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct Offset: InPlaceBehavior {
  var declaration: Declaration {
    Declaration(
      .modifier, "offset", "Moves the view without changing the layout around it.", example: "offset: {x: 40 * time}",
      parameters: Coordinates.parameters)
  }

  var onlyPaints: Bool { true }
  var onlyPlaces: Bool { true }
  var movesContent: Bool { true }

  func shift(_ arguments: Arguments) -> Point { Coordinates.point(arguments) }
}

/// A point, or its coordinates one by one.
enum Coordinates {
  private static let whole: Parameter<Point?> = Parameter("point", .optional(.point), "Both coordinates.")
  private static let x: Parameter<Double?> = Parameter("x", .optional(.number), "To the right; 0 unless given.")
  private static let y: Parameter<Double?> = Parameter("y", .optional(.number), "Downward; 0 unless given.")

  static let parameters: [any AnyParameter] = [whole, x, y]

  static func point(_ arguments: Arguments) -> Point {
    let point = arguments[whole] ?? .zero
    return Point(x: arguments[x] ?? point.x, y: arguments[y] ?? point.y)
  }
}
