struct BadIndex: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "bad-index", .error,
      reason: "An index is not a whole number within its list, in some frame.",
      hint: "keep it in range with `floor`, `clamp` or `%`",
      triggering: [#"body: {color: "[red, teal][floor(time)]"}"#],
      passing: [#"body: {color: "[red, teal][floor(time) % 2]"}"#])
  }
}
