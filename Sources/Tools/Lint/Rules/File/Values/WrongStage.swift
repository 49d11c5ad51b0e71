struct WrongStage: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "wrong-stage", .error,
      reason: """
        A value reads what is not yet known when it is needed, such as a size that decides the layout it comes from.
        """,
      hint: "read params or state instead, or use a modifier that acts after layout",
      triggering: ["body: {text: Hi, modifiers: [{padding: size.width / 10}]}"],
      passing: ["body: {text: Hi, modifiers: [{offset: {x: size.width / 10}}]}"])
  }
}
