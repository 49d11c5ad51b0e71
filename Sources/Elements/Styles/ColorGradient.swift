import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct ColorGradient: StyleElement {
  private static let color: Parameter<Color> = Parameter("color", .color, "The colour at the bottom.")

  var declaration: Declaration {
    Declaration(
      .style, "gradient", "One colour, a little lighter at the top. As a style it is also written `blue.gradient`.",
      example: "gradient: blue", parameters: [Self.color])
  }

  func paint(_ arguments: Arguments, in rect: Rect, _ setting: SceneContext) -> Paint {
    let color = arguments[Self.color]
    let lighter = Color(oklab: color.oklab * 0.76 + Color.white.opacity(color.alpha).oklab * 0.24)
    return .gradient(
      Gradient(
        geometry: .linear(start: rect.point(at: Point(x: 0.5, y: 0)), end: rect.point(at: Point(x: 0.5, y: 1))),
        stops: [Gradient.Stop(color: lighter, location: 0), Gradient.Stop(color: color, location: 1)]))
  }
}
