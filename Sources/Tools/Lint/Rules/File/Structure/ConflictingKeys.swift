struct ConflictingKeys: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "conflicting-keys", .error,
      reason: "Two keys describe one thing in different ways, so one would have to be ignored.",
      hint: "keep one of them",
      triggering: ["body: {text: Hi, modifiers: [{frame: {width: 100, maxWidth: 200}}]}"],
      passing: ["body: {text: Hi, modifiers: [{frame: {width: 100}}, {frame: {maxWidth: 200}}]}"])
  }
}
