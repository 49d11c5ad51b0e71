struct ShaderTypeRule: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "shader-type", .error,
      reason: "The types in a shader's expression do not go together.",
      hint: "convert one of the values",
      triggering: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: ["Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color) { return color.rgb; }"])
      ],
      passing: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: [
            "Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color) { return half4(color.rgb, 1); }"
          ])
      ])
  }
}
