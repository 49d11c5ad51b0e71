struct OutOfRange: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "out-of-range", .error,
      reason: "A fixed value is outside the range of its parameter. Opacities and colour channels run from 0 to 1.",
      hint: "write a value in the range that the hint gives",
      triggering: [
        "body: {text: Hi, modifiers: [{opacity: 50}]}",
        #"body: {color: "rgb(255, 0, 0)"}"#,
      ],
      passing: ["body: {text: Hi, modifiers: [{opacity: 50%}]}"])
  }
}
