import FlipbookLayout
import FlipbookScene

struct GeometryGroup: ViewBehavior {
  var declaration: Declaration {
    Declaration(
      .modifier, "geometryGroup", "Makes the views inside move with this one, those that arrive and leave too.",
      example: "geometryGroup")
  }

  func paintsInPlace(_ arguments: Arguments) -> Bool { true }

  func role(_ arguments: Arguments) -> Role { .geometryGroup }
}
