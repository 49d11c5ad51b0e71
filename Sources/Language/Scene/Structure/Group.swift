import FlipbookCore
import FlipbookExpression

struct Group: StructuralView {
  private static let children: Parameter<[ViewTemplate]> = Parameter("children", .views, "The views.")

  var declaration: Declaration {
    Declaration(
      .view, "group", "Its children join the enclosing stack, and each gets the group's modifiers.",
      example: "{vstack: [{group: [{text: One}, {text: Two}], modifiers: [{padding: 6}, {background: yellow}]}]}",
      parameters: [Self.children])
  }

  func content(_ syntax: ElementSyntax, in names: Names, _ checker: Checker) throws -> ViewTemplate.Content {
    .views(try checker.arguments(syntax, for: declaration.parameters, in: names)[0].constant?.unwrapped() ?? [])
  }
}
