struct UnknownFunction: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unknown-function", .error,
      reason: "Expressions have no function of this name.",
      hint: "use the name in the hint, as `--fix` does when it is sure",
      triggering: [#"body: {text: "${len([1, 2])}"}"#],
      passing: [#"body: {text: "${count([1, 2])}"}"#])
  }
}
