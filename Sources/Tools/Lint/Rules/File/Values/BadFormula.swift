struct BadFormula: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "bad-formula", .error,
      reason:
        "A formula is not LaTeX that KaTeX reads, or it stands in double quotes, where YAML takes its backslashes.",
      hint: "look at the command that the message names, and use single quotes",
      triggering: [#"body: {math: '\fract{1}{2}'}"#, #"body: {math: "\frac{1}{2}"}"#],
      passing: [#"body: {math: '\frac{1}{2}'}"#])
  }
}
