import FlipbookCore

struct UnsetState: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unset-state", .warning,
      reason: "No timeline sets this state variable, so the views that read it never change.",
      hint: "set it in a `timeline`, or make it a param",
      triggering: [
        """
        state: {shown: true}
        body: {text: Hi, if: shown}
        """
      ],
      passing: [
        """
        state: {shown: true}
        timeline: [{at: 2s, set: {shown: false}}]
        body: {text: Hi, if: shown}
        """,
        """
        state: {shown: true}
        body: {sequence: [{duration: 2s, timeline: [{at: 1s, set: {shown: false}}], view: {text: Hi, if: shown}}]}
        """,
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    guard let outline = subject.scene?.declaredNames, outline.isComplete else { return [] }
    return subject.ownNames.filter { $0.kind == .state && outline.used.contains($0) && !outline.assigned.contains($0) }
      .map { finding("the state variable `\($0.text)` is never set", at: $0.span) }
  }
}
