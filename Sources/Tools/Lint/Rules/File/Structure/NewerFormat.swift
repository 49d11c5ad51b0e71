struct NewerFormat: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "newer-format", .error,
      reason: "The scene was written for a later version of the format than this flipbook reads.",
      hint: "upgrade flipbook",
      triggering: [
        """
        flipbook: 2
        body: {text: Hi}
        """
      ],
      passing: [
        """
        flipbook: 1
        body: {text: Hi}
        """
      ])
  }
}
