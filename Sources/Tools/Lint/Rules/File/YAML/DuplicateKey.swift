struct DuplicateKey: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "duplicate-key", .error,
      reason: """
        A mapping has the same key twice. Other YAML readers keep one in silence; most often a `- ` is missing.
        """,
      hint: "keep one, or start a new list item with `- `",
      triggering: [
        """
        body:
          - text: One
            text: Two
        """
      ],
      passing: [
        """
        body:
          - text: One
          - text: Two
        """
      ])
  }
}
