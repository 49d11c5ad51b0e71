struct PassedLimit: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "limit", .error,
      reason: "The scene passes a limit on size, depth or work. Limits keep a slip from using up the machine.",
      hint: "make the part that the message names smaller",
      triggering: [#"body: {text: "${count(range(1e9))}"}"#],
      passing: [#"body: {text: "${count(range(100))}"}"#])
  }
}
