import FlipbookExpression
import FlipbookLayout
import FlipbookScene

struct MatchedGeometry: ViewBehavior, MatchingElement {
  private static let id: Parameter<Value> = Parameter("id", .identifier, stage: .structure, "The same on both views.")

  var declaration: Declaration {
    Declaration(
      .modifier, "matchedGeometry",
      "When one view leaves as another with the same id arrives, both move from the old rectangle to the new.",
      example: "matchedGeometry: hero", parameters: [Self.id])
  }

  func role(_ arguments: Arguments) -> Role { .matched(arguments[Self.id]) }
}
