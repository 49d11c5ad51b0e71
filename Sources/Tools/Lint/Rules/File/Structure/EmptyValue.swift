struct EmptyValue: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "empty-value", .error,
      reason: "A key has nothing after its colon. Often the lines below it lack their indentation.",
      hint: "give it a value, or write `''` for empty text",
      triggering: [
        """
        body:
          text:
        """
      ],
      passing: [
        """
        body:
          text: Hi
        """
      ])
  }
}
