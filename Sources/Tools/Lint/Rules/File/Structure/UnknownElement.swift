struct UnknownElement: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unknown-element", .error,
      reason: """
        No view, modifier, shape, style, transition or animation has this name. The hint knows slips of the \
        keyboard, and the names that CSS and SwiftUI use.
        """,
      hint: "use the name in the hint, as `--fix` does when it is sure",
      triggering: [
        """
        body:
          VStack: [{text: Hi}]
          modifiers: [{foregroundColor: red}, {font-size: 24}]
        """,
        "body: {text: Hi, modifiers: [{border-radius: 4}]}",
        "body: padding",
      ],
      passing: [
        """
        body:
          vstack: [{text: Hi}]
          modifiers: [{foregroundStyle: red}, {font: {size: 24}}]
        """
      ])
  }
}
