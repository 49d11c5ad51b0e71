import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct MeshStyle: StyleElement {
  private static let width: Parameter<Int> = Parameter(
    "width", .count(in: 2...64), stage: .structure, "Points in a row.")
  private static let height: Parameter<Int> = Parameter(
    "height", .count(in: 2...64), stage: .structure, "Points in a column.")
  private static let points: Parameter<[Point]?> = Parameter(
    "points", .optional(.list(.point)), "Unit points, row by row; evenly spaced unless given.")
  private static let colors: Parameter<[Color]> = Parameter("colors", .list(.color), "One for each point.")

  var declaration: Declaration {
    Declaration(
      .style, "meshGradient", "Colours that flow between the points of a grid.",
      example: "meshGradient: {width: 2, height: 2, colors: [indigo, teal, pink, yellow]}",
      parameters: [Self.width, Self.height, Self.points, Self.colors])
  }

  func validate(_ arguments: Arguments) throws {
    let columns = arguments[Self.width]
    let rows = arguments[Self.height]
    for (name, count) in [
      ("colors", arguments[Self.colors].count), ("points", arguments[Self.points]?.count ?? columns * rows),
    ]
    where count != columns * rows {
      throw Diagnostic(
        rule: "wrong-count", "a \(columns) × \(rows) mesh needs \(columns * rows) \(name), not \(count)",
        hint: "list them row by row")
    }
  }

  func paint(_ arguments: Arguments, in rect: Rect, _ setting: SceneContext) throws -> Paint {
    try validate(arguments)
    let columns = arguments[Self.width]
    let rows = arguments[Self.height]
    let points =
      arguments[Self.points]
      ?? (0..<columns * rows).map {
        Point(x: Double($0 % columns) / Double(columns - 1), y: Double($0 / columns) / Double(rows - 1))
      }
    return .mesh(
      MeshGradient(columns: columns, rows: rows, points: points.map(rect.point), colors: arguments[Self.colors]))
  }
}
