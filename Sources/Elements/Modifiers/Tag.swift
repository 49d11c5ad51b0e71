import FlipbookLayout
import FlipbookScene

struct Tag: InPlaceBehavior {
  private static let name: Parameter<String> = Parameter("name", .string, stage: .structure, "Its key in the output.")

  var declaration: Declaration {
    Declaration(
      .modifier, "tag", "Names the rectangle at this point of the chain, for `flipbook inspect`.", example: "tag: card",
      parameters: [Self.name])
  }

  func role(_ arguments: Arguments) -> Role { .tag(arguments[Self.name]) }
}
