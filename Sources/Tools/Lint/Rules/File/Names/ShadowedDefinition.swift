import FlipbookCore
import FlipbookElements
import FlipbookScene

struct ShadowedDefinition: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "shadowed-definition", .warning,
      reason: """
        A definition has the name of a built-in or an imported one, and takes its place everywhere, even inside \
        imported components. Redefining the `default` animation is no finding, and neither is taking the name of a \
        ready-made component, effect or transition, since each release may add some.
        """,
      hint: "rename it, or silence this if it is meant to replace the other",
      triggering: [
        """
        effects:
          shadow: {modifiers: [{blur: 4}]}
        body: {text: Hi, modifiers: [shadow]}
        """,
        RuleExample(
          """
          import: parts.yaml
          components: {card: {body: circle}}
          body: card
          """,
          files: ["parts.yaml": "components: {card: {body: {text: Hi}}}"]),
      ],
      passing: [
        """
        effects:
          haze: {modifiers: [{blur: 4}]}
        body: {text: Hi, modifiers: [haze]}
        """,
        """
        components: {counter: {body: {text: "7"}}}
        body: counter
        """,
        """
        animations: {default: {smooth: 1s}}
        body: {text: Hi, show: {at: 1s}}
        """,
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    subject.ownNames.compactMap { name in
      guard case .definition(let kind) = name.kind else { return nil }
      let own = "the \(name.kind.noun) `\(name.text)`"
      if let hidden = subject.scene?.declaredNames.hidden[name] {
        return finding("\(own) hides the one in `\(hidden.span.file.path)`", at: name.span)
      }
      guard let builtIn = Registry.standard[kind, name.text], !(builtIn.element is BuiltInDefinition),
        (kind, name.text) != (.animation, "default")
      else { return nil }
      return finding("\(own) hides the built-in \(kind)", at: name.span)
    }
  }
}
