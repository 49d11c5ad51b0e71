struct IfOnTime: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "if-on-time", .warning,
      reason: "An `if` that reads the clock cuts: only a change of state or a `show` plays a transition.",
      hint: "write `show`, with `animation: none` if it should cut",
      triggering: ["body: {text: Hi, if: time > 1}"],
      passing: [
        "body: {text: Hi, show: {at: 1s}}",
        "body: {text: Hi, if: time % 1 < 0.5}",
      ])
  }
}
