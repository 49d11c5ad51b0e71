import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Blur: ViewBehavior {
  static let radius: Parameter<Double> = Parameter(
    "radius", .number(in: .notNegative), "The Gaussian's standard deviation, in points.")

  var declaration: Declaration {
    Declaration(.modifier, "blur", "Blurs the view as one picture.", example: "blur: 4", parameters: [Self.radius])
  }

  var onlyPaints: Bool { true }

  func filter(_ content: RenderNode, _ arguments: Arguments) -> RenderNode {
    arguments[Self.radius] > 0 ? .blur(sigma: arguments[Self.radius], content) : content
  }
}
