import FlipbookCore

struct UnusedImport: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unused-import", .warning,
      reason: """
        The scene uses no definition, param or `let` of this file, or of the files that it imports, and none of them \
        brings a font or a canvas.
        """,
      hint: "remove the import",
      triggering: [
        RuleExample(
          """
          import: parts.yaml
          body: {text: Hi}
          """,
          files: ["parts.yaml": "components: {card: {body: {text: Hi}}}"])
      ],
      passing: [
        RuleExample(
          """
          import: parts.yaml
          body: card
          """,
          files: ["parts.yaml": "components: {card: {body: {text: Hi}}}"]),
        RuleExample(
          """
          import: all.yaml
          body: card
          """,
          files: ["all.yaml": "import: parts.yaml", "parts.yaml": "components: {card: {body: {text: Hi}}}"]),
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    subject.unusedNames { $0 == .import }.map {
      finding("the \($0.kind.noun) `\($0.text)` is never used", at: $0.span)
    }
  }
}
