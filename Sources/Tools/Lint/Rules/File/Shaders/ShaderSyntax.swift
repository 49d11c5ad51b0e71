struct ShaderSyntax: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "shader-syntax", .error,
      reason: "A shader is not valid Metal or GLSL.",
      hint: "correct it at the place that is shown",
      triggering: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: ["Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color) { return color }"])
      ],
      passing: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: ["Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color) { return color; }"])
      ])
  }
}
