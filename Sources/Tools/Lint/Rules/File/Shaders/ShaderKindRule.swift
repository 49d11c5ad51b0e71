struct ShaderKindRule: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "shader-kind", .error,
      reason: "An entry point does not have the signature of the effect, style or transition that it is used as.",
      hint: "use the modifier that the hint names, or change the signature",
      triggering: [
        RuleExample(
          "body: {color: red, modifiers: [{distortionEffect: {shader: Tint.metal}}]}",
          files: ["Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color) { return color; }"])
      ],
      passing: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: ["Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color) { return color; }"])
      ])
  }
}
