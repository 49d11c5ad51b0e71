struct BadMerge: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "bad-merge", .error,
      reason: "`<<` copies the keys of a mapping, and was given something else.",
      hint: "write `<<: *name`, where `&name` marks a mapping",
      triggering: [
        """
        body:
          - &line {text: Hi}
          - {<<: line, id: 2}
        """
      ],
      passing: [
        """
        body:
          - &line {text: Hi}
          - {<<: *line, id: 2}
        """
      ])
  }
}
