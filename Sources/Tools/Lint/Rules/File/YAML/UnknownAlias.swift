struct UnknownAlias: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unknown-alias", .error,
      reason: "YAML reads a value that starts with `*` as an alias, and no anchor of that name comes before it.",
      hint: "define the anchor first, or put quotes around text",
      triggering: [
        """
        body:
          text: *required
        """
      ],
      passing: [
        """
        body:
          text: "*required"
        """,
        "body: [&line {text: Hi}, *line]",
      ])
  }
}
