import FlipbookCore
import FlipbookSyntax

struct UnknownRule: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unknown-rule", .warning,
      reason: "`lintIgnore` names a rule that does not exist, or one that gives errors, which cannot be silenced.",
      hint: "use the name that follows the warning in brackets",
      triggering: [
        "body: {text: Hi, if: time > 1, modifiers: [{lintIgnore: if-on-tiem}]}",
        """
        lintIgnore: [unknown-key]
        body: {text: Hi}
        """,
        "body: {txt: Hi}  # lintIgnore: nonesuch",
      ],
      passing: [
        "body: {text: Hi, if: time > 1, modifiers: [{lintIgnore: if-on-time}]}",
        ##"body: {text: "# lintIgnore: nonesuch"}"##,
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    let warnings = Linter.allRules.map(\.declaration).filter { $0.severity != .error }.map(\.name)
    return subject.exemptions.flatMap(\.rules).filter { !warnings.contains($0.name) }.map { name, span in
      guard Linter.rule(named: name) == nil else {
        return finding("`\(name)` gives errors, which cannot be silenced", hint: "remove it from the list", at: span)
      }
      return finding("there is no rule `\(name)`", at: span).suggesting(for: name, in: warnings)
    }
  }
}
