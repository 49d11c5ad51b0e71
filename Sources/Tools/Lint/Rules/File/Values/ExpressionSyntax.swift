struct ExpressionSyntax: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "expression-syntax", .error,
      reason: "A number or an expression cannot be read. Lengths have no unit, and decimals take a point.",
      hint: "follow the hint; `--fix` drops `px` and `pt`",
      triggering: [
        "body: {text: Hi, modifiers: [{padding: 12px}]}",
        "body: {text: Hi, modifiers: [{blur: 2 ** 3}]}",
      ],
      passing: ["body: {text: Hi, modifiers: [{padding: 12}]}"])
  }
}
