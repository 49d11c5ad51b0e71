struct UnknownField: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unknown-field", .error,
      reason: "A record or a point has no field of this name.",
      hint: "use one of the fields in the hint",
      triggering: [
        """
        params: {guest: {name: Ada}}
        body: {text: "${guest.title}"}
        """
      ],
      passing: [
        """
        params: {guest: {name: Ada}}
        body: {text: "${guest.name}"}
        """
      ])
  }
}
