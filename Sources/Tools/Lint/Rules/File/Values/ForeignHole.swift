struct ForeignHole: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "foreign-hole", .warning,
      reason: """
        Text holds one of the scene's names in another language's kind of hole, which is shown as it is written.
        """,
      hint: "write `${name}`",
      triggering: [
        """
        params: {name: Ada}
        body: {text: "Hello, {{name}}"}
        """,
        #"""
        params: {name: Ada}
        body:
          text: Hello, \(name)
        """#,
        """
        params: {guest: {name: Ada}}
        body: {text: "Hello, {guest.name}"}
        """,
      ],
      passing: [
        """
        params: {name: Ada}
        body: {text: "Hello, ${name}"}
        """,
        """
        params: {name: Ada}
        body: {text: "{braces} and $${name}"}
        """,
      ])
  }
}
