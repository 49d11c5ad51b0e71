struct MissingGlyph: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "missing-glyph", .warning,
      reason: "No font has one of the characters, so it is drawn as a box.",
      hint: "install a font that has it, or list one under `fonts`",
      triggering: [#"body: {text: "\U000F0000"}"#],
      passing: [#"body: {text: "\u00E9"}"#])
  }
}
