import FlipbookCore

struct UnusedParam: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unused-param", .warning,
      reason: "Nothing reads this param, so a value from `--set` or from a caller changes nothing.",
      hint: "read it, or remove it",
      triggering: [
        """
        params: {title: Hello}
        body: {text: Hello}
        """,
        """
        components: {card: {params: {content: {type: view}}, body: {text: Hi}}}
        body: {card: {content: circle}}
        """,
      ],
      passing: [
        """
        params: {title: Hello}
        body: {text: "${title}"}
        """,
        """
        params: {side: 64}
        canvas: {width: side, height: side}
        body: circle
        """,
        """
        params: {tint: red}
        components: {card: {params: {content: {type: view}}, body: [{slot: content}, {color: tint}]}}
        body: {card: {content: circle}}
        """,
        """
        params: {pages: [], tint: red}
        body: {sequence: [{duration: 1s, view: circle}, {forEach: {in: pages, duration: 1s, view: {color: tint}}}]}
        """,
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    subject.unusedNames { $0 == .param || $0 == .definitionParam }.map {
      finding("the \($0.kind.noun) `\($0.text)` is never read", at: $0.span)
    }
  }
}
