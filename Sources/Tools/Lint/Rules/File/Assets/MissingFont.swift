struct MissingFont: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "missing-font", .error,
      reason: """
        A font family is not installed. Another one in its place would change every line break, so none is chosen \
        for you; the hint names the nearest.
        """,
      hint: "install it, or list its file under `fonts`",
      triggering: ["body: {text: Hi, modifiers: [{font: {family: Intr}}]}"],
      passing: ["body: {text: Hi, modifiers: [{font: {family: Inter}}]}"])
  }
}
