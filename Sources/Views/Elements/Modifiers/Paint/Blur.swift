import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Blur: ViewBehavior {
  static let radius: Parameter<Double> = Parameter(
    "radius", .number(in: .notNegative), "The Gaussian's standard deviation, in points.")

  var declaration: Declaration {
    Declaration(.modifier, "blur", "Blurs the view as one picture.", example: "blur: 4", parameters: [Self.radius])
  }

  func draw(_ view: ShownView, children: [RenderNode]) -> RenderNode {
    view[Self.radius] > 0 ? .blur(sigma: view[Self.radius], children[0]) : children[0]
  }
}
