struct ShaderName: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "shader-name", .error,
      reason: """
        A shader uses a name that it has not declared, or has no entry point of the name that the scene gives.
        """,
      hint: "use the name in the hint",
      triggering: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: ["Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color) { return colour; }"]),
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal, function: shade}}]}",
          files: ["Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color) { return color; }"]),
      ],
      passing: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: ["Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color) { return color; }"])
      ])
  }
}
