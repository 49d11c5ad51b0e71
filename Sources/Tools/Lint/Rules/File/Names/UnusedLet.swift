import FlipbookCore

struct UnusedLet: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unused-let", .warning,
      reason: "Nothing reads this `let`. Often its expression was typed out again where it was needed.",
      hint: "read it, or remove it",
      triggering: [
        """
        body:
          let: {gap: 12}
          text: Hi
          modifiers: [{padding: 12}]
        """
      ],
      passing: [
        """
        body:
          let: {gap: 12}
          text: Hi
          modifiers: [{padding: gap}]
        """,
        #"body: {let: {gap: 12}, vstack: [{let: {gap: gap * 2}, text: "${gap}"}]}"#,
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    subject.unusedNames { $0 == .let }.map {
      finding("the \($0.kind.noun) `\($0.text)` is never read", at: $0.span)
    }
  }
}
