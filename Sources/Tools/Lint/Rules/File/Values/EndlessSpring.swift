struct EndlessSpring: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "endless-spring", .warning,
      reason: """
        A spring with no damping never settles. It is an error if the scene has no `duration`, since it would never \
        end.
        """,
      hint: "give it some damping, or a bounce below 1",
      triggering: ["body: {text: Hi, show: {at: 1s, animation: {spring: {stiffness: 100, damping: 0}}}}"],
      passing: ["body: {text: Hi, show: {at: 1s, animation: {spring: {stiffness: 100, damping: 12}}}}"])
  }
}
