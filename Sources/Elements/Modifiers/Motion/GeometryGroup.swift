import FlipbookLayout
import FlipbookScene

struct GeometryGroup: InPlaceBehavior {
  var declaration: Declaration {
    Declaration(
      .modifier, "geometryGroup", "Makes the views inside move with this one, those that arrive and leave too.",
      example: "geometryGroup")
  }

  func role(_ arguments: Arguments) -> Role { .geometryGroup }
}
