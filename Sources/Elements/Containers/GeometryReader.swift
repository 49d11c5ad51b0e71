import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

struct GeometryReader: FillingContainer, InPlaceBehavior {
  private static let proxy: Variable = Variable()

  var declaration: Declaration {
    Declaration(
      .view, "geometryReader",
      "Takes all the room offered. Its children start at its top left, and can lay out by `proxy.width`, `proxy.height` and `proxy.size`.",
      example:
        "geometryReader: {color: teal, modifiers: [{frame: {width: proxy.width / 3, height: proxy.height / 2}}]}",
      parameters: [Stack.children])
  }

  var boundNames: [(name: String, variable: Variable, type: ValueType)] {
    [("proxy", Self.proxy, .record(["width": .number, "height": .number, "size": .point]))]
  }

  func role(_ arguments: Arguments) -> Role { .geometryReader(Self.proxy) }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    box.children.map { _ in Placement(origin: .zero, proposal: Proposal(size)) }
  }
}
