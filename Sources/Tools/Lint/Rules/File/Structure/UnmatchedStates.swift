struct UnmatchedStates: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unmatched-states", .error,
      reason: """
        A transition is interpolated between `active` and `identity`, so both must list the same modifiers in the \
        same order.
        """,
      hint: "give both the same modifiers with different values",
      triggering: [
        """
        transitions:
          haze: {active: [{blur: 8}], identity: [{opacity: 1}]}
        body: {text: Hi, modifiers: [{transition: haze}]}
        """
      ],
      passing: [
        """
        transitions:
          haze: {active: [{blur: 8}], identity: [{blur: 0}]}
        body: {text: Hi, modifiers: [{transition: haze}]}
        """
      ])
  }
}
