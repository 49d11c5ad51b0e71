struct NotFinite: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "not-finite", .error,
      reason: "A value comes out as infinity or as no number, in some frame. Only a maximum size may be `infinity`.",
      hint: "look for a division by zero, or the root of a negative",
      triggering: [
        "body: {text: Hi, modifiers: [{frame: {width: infinity}}]}",
        "body: {text: Hi, modifiers: [{blur: 1 / time}]}",
      ],
      passing: ["body: {text: Hi, modifiers: [{frame: {maxWidth: infinity}}]}"])
  }
}
