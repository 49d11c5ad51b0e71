import FlipbookCore

struct MisplacedModifier: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "misplaced-modifier", .error,
      reason: """
        A modifier is written as a key of its view. Each modifier wraps the ones before it, so they go in a list, \
        which has an order.
        """,
      hint: "move it into `modifiers`, as `--fix` does when the order makes no difference",
      triggering: [
        """
        body:
          text: Hi
          padding: 12
        """,
        "body: {text: Hi, font: title, modifiers: [padding]}",
      ],
      passing: [
        """
        body:
          text: Hi
          modifiers:
            - padding: 12
        """
      ])
  }

  func fix(for finding: Diagnostic, in subject: LintContext) -> [Diagnostic.Edit] {
    finding.span.flatMap { ModifierMove(at: $0, in: subject) }?.edits ?? []
  }
}
