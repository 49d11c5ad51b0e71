struct CircularName: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "circular-name", .error,
      reason: "A `let` or a param needs its own value to be worked out.",
      hint: "give one of the names a value that does not read the other",
      triggering: [
        """
        body:
          let: {wide: high * 2, high: wide / 2}
          text: ${wide}
        """
      ],
      passing: [
        """
        body:
          let: {wide: high * 2, high: 40}
          text: ${wide}
        """
      ])
  }
}
