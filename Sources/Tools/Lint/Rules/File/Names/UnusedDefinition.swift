import FlipbookCore

struct UnusedDefinition: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unused-definition", .warning,
      reason: """
        A scene defines a component, effect, transition or animation that it never uses. Files that hold only \
        definitions are exempt.
        """,
      hint: "use it, or remove it",
      triggering: [
        """
        transitions:
          haze: {modifiers: [{blur: 8 * progress}]}
        body: {text: Hi, show: {at: 1s}}
        """,
        """
        components: {card: {body: {text: Hi}}}
        body: {text: Hi}
        """,
        """
        animations: {calm: {smooth: 1s}}
        body: {text: Hi}
        """,
        """
        effects: {soft: {modifiers: [{blur: 1}]}}
        body: {text: Hi}
        """,
      ],
      passing: [
        """
        transitions:
          haze: {modifiers: [{blur: 8 * progress}]}
        body: {text: Hi, show: {at: 1s}, modifiers: [{transition: haze}]}
        """,
        """
        animations: {default: {smooth: 1s}}
        body: {text: Hi, show: {at: 1s}}
        """,
        RuleExample(
          """
          import: parts.yaml
          body: card
          """,
          files: ["parts.yaml": "components: {card: {body: {text: Hi}}, spare: {body: spacer}}"]),
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    subject.unusedNames { if case .definition = $0 { true } else { false } }.map {
      finding("the \($0.kind.noun) `\($0.text)` is never used", at: $0.span)
    }
  }
}
