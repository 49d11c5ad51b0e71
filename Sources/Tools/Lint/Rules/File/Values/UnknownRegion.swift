struct UnknownRegion: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unknown-region", .error,
      reason: "A map has no region of that name or code.",
      hint: "write its English name or its ISO code",
      triggering: [#"body: {map: {focus: Brasil}}"#],
      passing: [#"body: {map: {focus: BRA}}"#])
  }
}
