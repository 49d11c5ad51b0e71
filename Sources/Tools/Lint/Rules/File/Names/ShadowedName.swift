import FlipbookCore

struct ShadowedName: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "shadowed-name", .warning,
      reason: """
        A `let`, a loop variable or a slide's state hides one of the scene's params or state variables, or a name \
        hides the clock. Expressions below it read the wrong one without a sign.
        """,
      hint: "rename it",
      triggering: [
        """
        params: {tint: red}
        body: {forEach: {in: [teal, pink], as: tint, view: {color: tint}}}
        """,
        """
        params: {time: 2s}
        body: {text: "${time}"}
        """,
        """
        state: {step: 0}
        body: {sequence: [{duration: 1s, state: {step: 1}, view: {text: "${step}"}}]}
        """,
      ],
      passing: [
        """
        params: {tint: red}
        body: {forEach: {in: [teal, pink], as: shade, view: [{color: shade}, {color: tint}]}}
        """,
        """
        params: {title: Hi}
        components: {card: {params: {title: {type: string}}, body: {text: "${title}"}}}
        body: {card: {title: "${title}"}}
        """,
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    // A definition's params are passed in, and often take the name of what is passed.
    subject.ownNames.filter { [.param, .state, .let, .loopVariable].contains($0.kind) }.compactMap { name in
      let own = "the \(name.kind.noun) `\(name.text)`"
      if let hidden = subject.scene?.declaredNames.hidden[name], hidden.kind == .param || hidden.kind == .state {
        let file = hidden.span.file.path == subject.file.path ? "" : " of `\(hidden.span.file.path)`"
        return finding("\(own) hides the \(hidden.kind.noun) on line \(hidden.span.line)\(file)", at: name.span)
      }
      return ["time", "sceneTime", "frame"].contains(name.text) ? finding("\(own) hides the clock", at: name.span) : nil
    }
  }
}
