struct UnreadableFont: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unreadable-font", .error,
      reason: "A file under `fonts` is not a font, or is damaged.",
      hint: "use a TrueType or OpenType file",
      triggering: [
        RuleExample(
          """
          fonts: [Brand.ttf]
          body: {text: Hi}
          """,
          files: ["Brand.ttf": "404 Not Found"])
      ],
      passing: ["body: {text: Hi}"])
  }
}
