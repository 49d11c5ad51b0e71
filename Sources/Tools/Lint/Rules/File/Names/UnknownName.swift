struct UnknownName: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unknown-name", .error,
      reason: "A name is no param, state variable, `let`, colour or choice that can be seen from here.",
      hint: "use the name in the hint, as `--fix` does when it is sure",
      triggering: [
        "body: {vstack: {alignment: left, children: [{text: Hi}]}}",
        "body: {color: purpel}",
        """
        timeline: [{at: 1s, set: {shown: true}}]
        body: {text: Hi}
        """,
      ],
      passing: ["body: {vstack: {alignment: leading, children: [{text: Hi}]}}"])
  }
}
