struct WrongArguments: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "wrong-arguments", .error,
      reason: "A function is given too many arguments, or too few.",
      hint: "follow the signature in the hint",
      triggering: [#"body: {text: "${clamp(time)}"}"#],
      passing: [#"body: {text: "${clamp(time, 0, 1)}"}"#])
  }
}
