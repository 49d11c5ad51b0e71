struct LiteralEscape: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "literal-escape", .warning,
      reason: "Only double quotes turn `\\n` into a line break. Unquoted, it is shown as a backslash and a letter.",
      hint: "use double quotes for a line break, or single quotes to show the backslash",
      triggering: [
        #"""
        body:
          text: One\nTwo
        """#
      ],
      passing: [
        #"""
        body:
          text: "One\nTwo"
        """#,
        #"""
        body:
          text: 'C:\new'
        """#,
      ])
  }
}
