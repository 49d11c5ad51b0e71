import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct ShadowModifier: ViewBehavior {
  private static let color: Parameter<Color> = Parameter(
    "color", .color, default: "black.opacity(0.33)", "The shadow's colour.")
  private static let x: Parameter<Double> = Parameter("x", .number, default: "0", "How far to the right it falls.")
  private static let y: Parameter<Double> = Parameter("y", .number, default: "0", "How far down it falls.")

  var declaration: Declaration {
    Declaration(
      .modifier, "shadow", "Casts one shadow from the view as a whole.", example: "shadow: {radius: 10, y: 6}",
      parameters: [Blur.radius, Self.color, Self.x, Self.y])
  }

  func draw(_ view: ShownView, children: [RenderNode]) -> RenderNode {
    guard view[Self.color].alpha > 0 else { return children[0] }
    return .shadow(
      Shadow(color: view[Self.color], sigma: view[Blur.radius], offset: Point(x: view[Self.x], y: view[Self.y])),
      children[0])
  }
}
