struct YAMLSyntax: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "yaml-syntax", .error,
      reason: "The file is not valid YAML, so nothing after this place can be read.",
      hint: "check the indentation, and quote a value that holds `: ` or starts with punctuation",
      triggering: [
        """
        body:
          text: Note: hi
        """,
        """
        body:
        	text: Hi
        """,
        #"body: {text: "Hi}"#,
      ],
      passing: [
        """
        body:
          text: "Note: hi"
        """
      ])
  }
}
