struct AmbiguousTag: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "ambiguous-tag", .error,
      reason: "A tag is read while two views have it, and neither is leaving or on another slide.",
      hint: "give each view its own tag, such as `tag: row${index}`",
      triggering: [
        "body: {vstack: [{forEach: {in: range(2), view: {text: Row, modifiers: [{tag: row}]}}}, {highlight: row}]}"
      ],
      passing: [
        "body: {vstack: [{forEach: {in: range(2), view: {text: Row, modifiers: [{tag: 'row${index}'}]}}}, {highlight: row1}]}"
      ])
  }
}
