import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct ColorStyle: StyleElement {
  private static let color: Parameter<Color> = Parameter("value", .color, "The colour.")

  var declaration: Declaration {
    Declaration(.style, "color", "One flat colour.", example: "color: teal", parameters: [Self.color])
  }

  func paint(_ arguments: Arguments, in rect: Rect, _ setting: SceneContext) -> Paint { .color(arguments[Self.color]) }
}
