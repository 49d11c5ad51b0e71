struct ReservedName: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "reserved-name", .error,
      reason: "A component is named like a key that every view has, so it could never be used.",
      hint: "choose another name",
      triggering: [
        """
        components:
          show: {body: {text: Hi}}
        body: {text: Hi}
        """
      ],
      passing: [
        """
        components:
          greeting: {body: {text: Hi}}
        body: greeting
        """
      ])
  }
}
