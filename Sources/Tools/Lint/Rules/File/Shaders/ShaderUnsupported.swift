struct ShaderUnsupported: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "shader-unsupported", .error,
      reason: "A shader uses a part of the language that may be valid, but that flipbook cannot run.",
      hint: "follow the hint, which names another way",
      triggering: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: ["Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color) { return simd_sum(color); }"])
      ],
      passing: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: ["Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color) { return color; }"])
      ])
  }
}
