struct EmptyList: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "empty-list", .error,
      reason: "An empty list has no least or greatest item.",
      hint: "add an item to fall back on",
      triggering: [
        """
        params: {scores: []}
        body: {text: "${max(scores)}"}
        """
      ],
      passing: [
        """
        params: {scores: []}
        body: {text: "${max(scores + [0])}"}
        """
      ])
  }
}
