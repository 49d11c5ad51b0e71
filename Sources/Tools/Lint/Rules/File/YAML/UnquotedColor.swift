struct UnquotedColor: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unquoted-color", .error,
      reason: "YAML reads ` #` as the start of a comment, so an unquoted hex colour is no value at all.",
      hint: "put quotes around the colour, as `--fix` does",
      triggering: [
        """
        body:
          color: #ff8800
        """,
        "body: {linearGradient: [#fff, #000]}",
      ],
      passing: [
        """
        body:
          color: "#ff8800"
        """,
        """
        body:
          color: red  #fff was too bright
        """,
      ])
  }
}
