import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct SkewEffect: ViewBehavior {
  static let x: Parameter<Double> = Parameter(
    "x", .angle(in: -89...89), default: "0", "How far uprights lean to the right, as italics do.")
  static let y: Parameter<Double> = Parameter(
    "y", .angle(in: -89...89), default: "0", "How steeply level lines rise to the right.")

  var declaration: Declaration {
    Declaration(
      .modifier, "skewEffect", "Slants the picture. Layout is unchanged.", example: "skewEffect: 20deg",
      parameters: [Self.x, Self.y, ScaleEffect.anchor])
  }

  var onlyPaints: Bool { true }
  var onlyPlaces: Bool { true }
  var movesContent: Bool { true }

  func transform(_ arguments: Arguments, in rect: Rect) -> Affine {
    let lean = tan(arguments[Self.x] * .pi / 180)
    let rise = tan(arguments[Self.y] * .pi / 180)
    return Affine(a: 1, b: -rise, c: -lean, d: 1, tx: 0, ty: 0).about(rect.point(at: arguments[ScaleEffect.anchor]))
  }
}
