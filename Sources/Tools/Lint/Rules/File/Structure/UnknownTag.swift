struct UnknownTag: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unknown-tag", .error,
      reason: "`rect`, an arrow, a highlight, a cursor or a camera names a tag that no view ever has.",
      hint: "add `tag: NAME` to a view's modifiers",
      triggering: ["body: [{text: Pay, modifiers: [{tag: pay}]}, {highlight: buy}]"],
      passing: ["body: [{text: Pay, modifiers: [{tag: pay}]}, {highlight: pay}]"])
  }
}
