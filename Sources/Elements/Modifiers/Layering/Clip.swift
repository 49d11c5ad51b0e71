import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Clip: InPlaceBehavior {
  private static let shape: Parameter<ViewShape> = Parameter("shape", .shape, "It fills the view's rectangle.")
  private static let radius: Parameter<Double> = Parameter(
    "radius", .number(in: .notNegative), "Of the continuous corners.")

  static let toShape: Clip = Clip(
    declaration: Declaration(
      .modifier, "clipShape", "Cuts the view to a shape.", example: "clipShape: ellipse", parameters: [shape])
  ) { try $0[shape].path(in: $0.rect) }

  static let toBounds: Clip = Clip(
    declaration: Declaration(.modifier, "clipped", "Cuts off what overflows the view's rectangle.", example: "clipped")
  ) { Path($0.rect) }

  static let toCorners: Clip = Clip(
    declaration: Declaration(
      .modifier, "cornerRadius", "Cuts the view to a rounded rectangle.", example: "cornerRadius: 16",
      parameters: [radius])
  ) { Path($0.rect, cornerRadius: $0[radius], style: .continuous) }

  let declaration: Declaration
  let outline: @Sendable (ShownView) throws -> Path

  func cornerRadius(_ arguments: Arguments) -> Double? {
    arguments.values.isEmpty ? nil : max(arguments[Self.shape].cornerRadius, arguments[Self.radius])
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode { .clip(try outline(view), children[0]) }

}
