struct UnquotedHole: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unquoted-hole", .error,
      reason: "Inside `{}` or `[]`, YAML takes the brace of a `${hole}` for the start of a mapping.",
      hint: "put quotes around the value, as `--fix` does",
      triggering: ["body: {text: Frame ${frame}}"],
      passing: [
        #"body: {text: "Frame ${frame}"}"#,
        """
        body:
          text: Frame ${frame}
        """,
      ])
  }
}
