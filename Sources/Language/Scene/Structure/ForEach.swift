import FlipbookCore
import FlipbookExpression

struct ForEach: StructuralView {
  var declaration: Declaration {
    Declaration(
      .view, "forEach", "One view for each item of a list. The views join the enclosing stack.",
      example: "{hstack: [{forEach: {in: [red, orange, teal], as: tint, view: {circle: tint}}}]}",
      parameters: [
        Parameter<Value>("in", .custom("list"), stage: .structure, "The items."),
        Parameter<Value>("as", .custom("name"), default: "item", stage: .constant, "The name of the item."),
        Parameter<Value>(
          "indexAs", .custom("name"), default: "index", stage: .constant, "The name of its place, from 0."),
        Parameter<Value?>(
          "key", .optional(.anyValue), stage: .structure,
          "The item's identity, so that its view moves when it changes place. Without one, its place is its identity."),
        Parameter<[ViewTemplate]>("view", .views, "What each item shows."),
      ])
  }

  func content(_ syntax: ElementSyntax, in names: Names, _ checker: Checker) throws -> ViewTemplate.Content {
    let given = try checker.bind(syntax, to: declaration.parameters.map(\.name), mappingIsAlwaysList: true)
    let (loop, inner) = try checker.loop(given, of: syntax, stage: .structure, in: names)
    let wasReachable = checker.isReachable
    if loop?.list.constant == .list([]) { checker.isReachable = false }
    checker.loops.append(loop)
    defer {
      checker.isReachable = wasReachable
      checker.loops.removeLast()
    }
    let terms = try checker.all(declaration.parameters.suffix(2)) {
      try checker.argument(given[$0.name], for: $0, of: syntax, in: inner)
    }
    guard let loop else { throw AlreadyReported() }
    return .loop(
      loop, key: given["key"] == nil ? nil : terms[0],
      ViewTemplate(.views(terms[1].constant?.unwrapped() ?? []), at: syntax.span))
  }
}
