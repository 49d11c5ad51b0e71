import FlipbookCore
import FlipbookScene

struct Rectangle: ShapeElement {
  var declaration: Declaration { Declaration(.shape, "rectangle", "A rectangle.", example: "rectangle") }

  func path(_ arguments: Arguments, in rect: Rect, inset: Double) -> Path {
    Path(inset == 0 ? rect : rect.inset(by: inset))
  }
}

struct RoundedRectangle: ShapeElement {
  private static let cornerRadius: Parameter<Double> = Parameter(
    "cornerRadius", .number(in: .notNegative), "At most half the shorter side.")
  private static let corners: Parameter<CornerStyle> = Parameter(
    "corners", .choice, default: "continuous", "Continuous corners ease into the sides, as on iOS.")

  var declaration: Declaration {
    Declaration(
      .shape, "roundedRectangle", "A rectangle with rounded corners.", example: "roundedRectangle: 24",
      parameters: [Self.cornerRadius, Self.corners])
  }

  var leadsWithFill: Bool { false }

  func cornerRadius(_ arguments: Arguments) -> Double { arguments[Self.cornerRadius] }

  func path(_ arguments: Arguments, in rect: Rect, inset: Double) -> Path {
    Path(rect.inset(by: inset), cornerRadius: arguments[Self.cornerRadius] - inset, style: arguments[Self.corners])
  }
}

struct Capsule: ShapeElement {
  var declaration: Declaration {
    Declaration(.shape, "capsule", "A rectangle whose shorter sides are round.", example: "capsule")
  }

  func cornerRadius(_ arguments: Arguments) -> Double { .infinity }

  func path(_ arguments: Arguments, in rect: Rect, inset: Double) -> Path {
    Path(rect.inset(by: inset), cornerRadius: .infinity, style: .continuous)
  }
}
