struct ShaderAmbiguous: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "shader-ambiguous", .error,
      reason: "The shader files have several entry points that would do.",
      hint: "choose one with `function`",
      triggering: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: [
            "Tint.metal": """
            [[stitchable]] half4 tint(float2 position, half4 color) { return color; }
            [[stitchable]] half4 dim(float2 position, half4 color) { return color / 2; }
            """
          ])
      ],
      passing: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal, function: dim}}]}",
          files: [
            "Tint.metal": """
            [[stitchable]] half4 tint(float2 position, half4 color) { return color; }
            [[stitchable]] half4 dim(float2 position, half4 color) { return color / 2; }
            """
          ])
      ])
  }
}
