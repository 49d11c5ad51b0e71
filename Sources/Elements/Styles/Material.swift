import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Material: StyleElement {
  private static let thickness: Parameter<Double> = Parameter(
    "thickness",
    .choice([("ultraThin", 0.3), ("thin", 0.45), ("regular", 0.6), ("thick", 0.75), ("ultraThick", 0.87)]),
    default: "regular", "How much of what is behind it hides.")

  var declaration: Declaration {
    Declaration(
      .style, "material", "Frosted glass, which blurs what is behind it. It is light or dark with the colour scheme.",
      example: "material: thin", parameters: [Self.thickness])
  }

  func paint(_ arguments: Arguments, in rect: Rect, _ setting: SceneContext) -> Paint {
    let cover = arguments[Self.thickness]
    let tint = Color(hex: setting.canvas.colorScheme == .light ? 0xF9F9F9 : 0x1E1E20, alpha: cover)
    return .backdrop(Backdrop(sigma: 14 + 20 * cover, filter: .saturation(1.6), tint: tint))
  }
}
