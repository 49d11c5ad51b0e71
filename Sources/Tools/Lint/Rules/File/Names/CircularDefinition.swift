struct CircularDefinition: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "circular-definition", .error,
      reason: "A component, effect, transition or animation uses itself, so it would never end.",
      hint: "repeat views with `forEach`",
      triggering: [
        """
        components:
          dots: {body: {hstack: [circle, dots]}}
        body: dots
        """
      ],
      passing: [
        """
        components:
          dots: {body: {hstack: [{forEach: {in: range(3), view: circle}}]}}
        body: dots
        """
      ])
  }
}
