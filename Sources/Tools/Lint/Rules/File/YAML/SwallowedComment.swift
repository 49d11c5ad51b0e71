struct SwallowedComment: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "swallowed-comment", .warning,
      reason: "YAML drops everything from ` #` on, so unquoted text loses its end.",
      hint: "put quotes around the whole text, or a space after `#` for a comment",
      triggering: [
        """
        body:
          text: We are #1
        """
      ],
      passing: [
        """
        body:
          text: "We are #1"
        """,
        """
        body:
          text: We are  # a comment
        """,
      ])
  }
}
