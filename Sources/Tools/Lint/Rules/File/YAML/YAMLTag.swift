struct YAMLTag: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "yaml-tag", .error,
      reason: "YAML reads a value that starts with `!` as a tag, which scenes do not use.",
      hint: "write `not` to negate a condition, and put quotes around text",
      triggering: [
        """
        body:
          text: Hi
          if: !reduceMotion
        """
      ],
      passing: [
        """
        body:
          text: Hi
          if: not reduceMotion
        """
      ])
  }
}
