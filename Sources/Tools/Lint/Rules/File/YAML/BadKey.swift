struct BadKey: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "bad-key", .error,
      reason: "A key is a list or a mapping. That is how YAML reads an unquoted `{{name}}`.",
      hint: "write a hole in text as `${name}`",
      triggering: [
        """
        body:
          text: {{frame}}
        """
      ],
      passing: [
        """
        body:
          text: ${frame}
        """
      ])
  }
}
