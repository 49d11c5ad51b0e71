struct MissingHole: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "missing-hole", .warning,
      reason: "Where text is expected, a name is shown as it is written, not as its value.",
      hint: "write `${name}`, as `--fix` does for a field or an item; or put the text in quotes",
      triggering: [
        """
        params: {guest: {name: Ada}}
        body:
          text: guest.name
        """
      ],
      passing: [
        """
        params: {guest: {name: Ada}}
        body:
          text: ${guest.name}
        """,
        """
        params: {guest: {name: Ada}}
        body: {text: "guest.name"}
        """,
      ])
  }
}
