import FlipbookLayout
import FlipbookScene

struct Tag: InPlaceBehavior, TaggingElement {
  private static let name: Parameter<String> = Parameter(
    "name", .string, stage: .structure, "Text, which may have holes.")

  var declaration: Declaration {
    Declaration(
      .modifier, "tag", "Names the view, for `rect`, arrows, cameras, `magicMove` and `flipbook inspect`.",
      example: "tag: card",
      parameters: [Self.name])
  }

  var tagParameter: any AnyParameter { Self.name }

  func role(_ arguments: Arguments) -> Role { .tag(arguments[Self.name]) }
}
