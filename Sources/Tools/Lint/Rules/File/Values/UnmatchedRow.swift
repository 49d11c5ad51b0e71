struct UnmatchedRow: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unmatched-row", .warning,
      reason: "A row of a choropleth's table names no region, so its value does not show.",
      hint: "correct the name, or leave the row out",
      triggering: [#"body: {map: {choropleth: {region: [Chad, Brasil], value: [1, 2]}}}"#],
      passing: [#"body: {map: {choropleth: {region: [Chad, Brazil], value: [1, 2]}}}"#])
  }
}
