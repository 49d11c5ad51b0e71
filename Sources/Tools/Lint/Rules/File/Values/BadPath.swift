struct BadPath: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "bad-path", .error,
      reason: "A path's `data` is not in SVG's path syntax.",
      hint: "look at the character that the message names",
      triggering: ["body: {path: M 0 0 L 10}"],
      passing: ["body: {path: M 0 0 L 10 10}"])
  }
}
