import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Border: ViewBehavior {
  private static let content: Parameter<Style> = Parameter("content", .style, "The line's style.")
  private static let width: Parameter<Double> = Parameter(
    "width", .number(in: .notNegative), default: "1", "In points.")

  var declaration: Declaration {
    Declaration(
      .modifier, "border", "Draws a line just inside the view's rectangle.",
      example: "border: {content: indigo, width: 4}",
      parameters: [Self.content, Self.width])
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    guard view[Self.width] > 0 else { return children[0] }
    let ring = Path(
      Path(view.rect).segments + Path(view.rect.inset(by: view[Self.width])).segments.reversedRectangle,
      fillRule: .nonZero)
    return .group([children[0], .fill(ring, try view.paint(view[Self.content]))])
  }
}

extension [Path.Segment] {
  /// A rectangle's outline run the other way, so that it cuts a hole.
  fileprivate var reversedRectangle: [Path.Segment] { [self[0], self[3], self[2], self[1], self[4]] }
}
