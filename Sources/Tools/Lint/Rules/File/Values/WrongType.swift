struct WrongType: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "wrong-type", .error,
      reason: "A value is of another type than its place needs.",
      hint: "write a value of the type that the message names",
      triggering: [
        "body: {text: Hi, modifiers: [{blur: 45deg}]}",
        "body: {text: Hi, if: 1}",
      ],
      passing: ["body: {text: Hi, modifiers: [{blur: 4}]}"])
  }
}
