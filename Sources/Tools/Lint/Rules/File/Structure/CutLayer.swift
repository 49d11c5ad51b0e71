struct CutLayer: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "cut-layer", .error,
      reason: "A shader or a particle effect sees only the part of a huge view that lies around the canvas.",
      hint: "apply the effect outside the zoom or the scroll view, or to a smaller view",
      triggering: ["body: {circle: teal, modifiers: [{vanishEffect: 0.3}, {scaleEffect: 200}]}"],
      passing: ["body: {circle: teal, modifiers: [{scaleEffect: 200}, {vanishEffect: 0.3}]}"])
  }
}
