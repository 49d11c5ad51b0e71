struct MissingKey: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "missing-key", .error,
      reason: "Something that has no default is left out.",
      hint: "add the key that the message names",
      triggering: [
        "body: {text: Hi, show: {animation: smooth}}",
        "body: {text: Hi, else: spacer}",
      ],
      passing: ["body: {text: Hi, show: {at: 1s, animation: smooth}}"])
  }
}
