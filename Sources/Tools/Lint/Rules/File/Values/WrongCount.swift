struct WrongCount: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "wrong-count", .error,
      reason: """
        A mesh gradient needs one colour, and one point if it has any, for each crossing of its grid. A pipeline needs \
        three vertices for each triangle.
        """,
      hint: "add or remove some; a mesh lists them row by row",
      triggering: ["body: {meshGradient: {width: 2, height: 2, colors: [red, teal, pink]}}"],
      passing: ["body: {meshGradient: {width: 2, height: 2, colors: [red, teal, pink, blue]}}"])
  }
}
