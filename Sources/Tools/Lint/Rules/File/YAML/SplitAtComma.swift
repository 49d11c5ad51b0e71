struct SplitAtComma: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "split-at-comma", .error,
      reason: "Inside `{}` or `[]`, a comma ends an unquoted value, even between the parentheses of a call.",
      hint: "put quotes around the call, as `--fix` does",
      triggering: ["body: {color: rgb(1, 0.5, 0)}"],
      passing: [
        #"body: {color: "rgb(1, 0.5, 0)"}"#,
        """
        body:
          color: rgb(1, 0.5, 0)
        """,
      ])
  }
}
