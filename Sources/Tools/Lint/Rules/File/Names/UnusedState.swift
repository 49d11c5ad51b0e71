import FlipbookCore

struct UnusedState: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unused-state", .warning,
      reason: "Nothing reads this state variable, so setting it changes nothing on screen.",
      hint: "read it in a view, or remove it",
      triggering: [
        """
        state: {shown: false}
        timeline: [{at: 1s, set: {shown: true}}]
        body: {text: Hi}
        """
      ],
      passing: [
        """
        state: {shown: false}
        timeline: [{at: 1s, set: {shown: true}}]
        body: {text: Hi, if: shown}
        """,
        """
        components: {card: {body: {text: Hi, if: shown}}}
        body: {sequence: [{duration: 2s, state: {shown: true}, view: card}]}
        """,
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    subject.unusedNames { $0 == .state }.map {
      finding("the \($0.kind.noun) `\($0.text)` is never read", at: $0.span)
    }
  }
}
