import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct RotationEffect: InPlaceBehavior {
  static let angle: Parameter<Double> = Parameter("angle", .angle, "Clockwise.")

  var declaration: Declaration {
    Declaration(
      .modifier, "rotationEffect", "Turns the picture. Layout is unchanged.", example: "rotationEffect: -15deg",
      parameters: [Self.angle, ScaleEffect.anchor])
  }

  var onlyPaints: Bool { true }
  var onlyPlaces: Bool { true }
  var movesContent: Bool { true }

  func transform(_ arguments: Arguments, in rect: Rect) -> Affine {
    Affine.rotation(degrees: arguments[Self.angle]).about(rect.point(at: arguments[ScaleEffect.anchor]))
  }
}
