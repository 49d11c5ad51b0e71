import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct ScaleEffect: InPlaceBehavior {
  static let anchor: Parameter<Point> = Parameter("anchor", .point, default: "center", "The unit point that stays put.")
  private static let scale: Parameter<Point> = Parameter(
    "scale", .numberOrPoint, default: "1", "A factor, or `[x, y]`.")
  private static let x: Parameter<Double?> = Parameter("x", .optional(.number), "The factor across.")
  private static let y: Parameter<Double?> = Parameter("y", .optional(.number), "The factor down.")

  var declaration: Declaration {
    Declaration(
      .modifier, "scaleEffect", "Enlarges or shrinks the picture, which stays sharp. Layout is unchanged.",
      example: "scaleEffect: {scale: 1.4, anchor: bottom}", parameters: [Self.scale, Self.anchor, Self.x, Self.y])
  }

  var onlyPaints: Bool { true }
  var onlyPlaces: Bool { true }
  var movesContent: Bool { true }

  func transform(_ arguments: Arguments, in rect: Rect) -> Affine {
    let scale = arguments[Self.scale]
    return Affine.scale(x: arguments[Self.x] ?? scale.x, y: arguments[Self.y] ?? scale.y).about(
      rect.point(at: arguments[Self.anchor]))
  }
}
