struct DuplicateItem: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "duplicate-item", .error,
      reason: """
        Two items of a `forEach` have the same `key`. A key is an item's identity, which decides what moves where.
        """,
      hint: "choose a field that differs for every item",
      triggering: ["body: {forEach: {in: [red, teal, red], key: item, view: {color: item}}}"],
      passing: ["body: {forEach: {in: [red, teal, red], view: {color: item}}}"])
  }
}
