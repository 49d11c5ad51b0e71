struct CircularImport: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "circular-import", .error,
      reason: "A file imports itself, directly or through others.",
      hint: "move what both need into a third file",
      triggering: [
        RuleExample(
          """
          import: parts.yaml
          body: card
          """,
          files: [
            "parts.yaml": """
            import: scene.yaml
            components: {card: {body: {text: Hi}}}
            """
          ])
      ],
      passing: [
        RuleExample(
          """
          import: parts.yaml
          body: card
          """,
          files: ["parts.yaml": "components: {card: {body: {text: Hi}}}"])
      ])
  }
}
