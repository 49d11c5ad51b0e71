struct CircularAnchor: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "circular-anchor", .error,
      reason: "A view's place is worked out from a rectangle that depends on that place.",
      hint: "of two views, let only one follow the other",
      triggering: ["body: {text: Hi, modifiers: [{tag: me}, {offset: {x: \"rect('me').width\"}}]}"],
      passing: ["body: {text: Hi, modifiers: [{offset: {x: size.width}}]}"])
  }
}
