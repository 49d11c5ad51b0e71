struct UnknownKey: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unknown-key", .error,
      reason: "This key means nothing where it stands, so its value would be lost.",
      hint: "use the name in the hint, as `--fix` does when it is sure",
      triggering: [
        "body: {text: Hi, modifiers: [{frame: {widht: 200}}]}",
        "body: {text: Hello, world}",
        "body: {vstack: [{text: Hi}], spacing: 4}",
      ],
      passing: ["body: {text: Hi, modifiers: [{frame: {width: 200}}]}"])
  }
}
