struct DuplicateDefinition: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "duplicate-definition", .error,
      reason: """
        Two imports define the same name, or a name is two of a param, a top-level `let` and a state variable. \
        Neither has a claim to win.
        """,
      hint: "rename one of them",
      triggering: [
        """
        params: {step: 0}
        state: {step: 0}
        body: {text: "${step}"}
        """,
        RuleExample(
          """
          import: [a.yaml, b.yaml]
          body: card
          """,
          files: [
            "a.yaml": "components: {card: {body: {text: Hi}}}", "b.yaml": "components: {card: {body: {text: Hi}}}",
          ]),
      ],
      passing: [
        """
        params: {first: 0}
        state: {step: "${first}"}
        body: {text: "${step}"}
        """
      ])
  }
}
