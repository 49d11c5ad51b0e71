import FlipbookCore
import FlipbookExpression

struct Slot: StructuralView {
  var declaration: Declaration {
    Declaration(
      .view, "slot", "In a component's body, places the view that was passed as a param.",
      example: """
        components:
          card:
            params: {content: {type: view}}
            body: {slot: content, modifiers: [padding, {background: yellow}]}
        body: {card: {content: {text: Hello}}}
        """,
      parameters: [Parameter<Value>("name", .custom("name"), stage: .constant, "A param of type `view`.")])
  }

  func content(_ syntax: ElementSyntax, in names: Names, _ checker: Checker) throws -> ViewTemplate.Content {
    guard let node = try checker.bind(syntax, to: ["name"])["name"] else { throw checker.missing("name", of: syntax) }
    let name = try node.identifier()
    switch names.use(name) {
    case .view(let view, let caller, let expanding):
      return .views(try checker.asCaller(expanding: expanding) { try checker.views(view, in: caller) })
    case .faulty: throw AlreadyReported()
    default:
      let slots = names.knownNames.filter { if case .view = names.binding(named: $0) { true } else { false } }
      throw Diagnostic(
        rule: "unknown-name", "`\(name)` is not a param of type `view`",
        hint: spellingHint(
          for: name, in: slots.sorted(), otherwise: "declare `\(name): {type: view}` in the component's `params`"),
        at: node.span)
    }
  }
}
