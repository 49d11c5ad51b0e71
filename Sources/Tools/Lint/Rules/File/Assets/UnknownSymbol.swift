struct UnknownSymbol: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unknown-symbol", .error,
      reason: "No symbol has this name.",
      hint: "use one of the names in the hint",
      triggering: ["body: {symbol: star.filed}"],
      passing: ["body: {symbol: star.fill}"])
  }
}
