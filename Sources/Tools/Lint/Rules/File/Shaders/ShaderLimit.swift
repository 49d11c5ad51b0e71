struct ShaderLimit: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "shader-limit", .error,
      reason: "A shader passes a limit on its size or depth.",
      hint: "make the part that the message names smaller",
      triggering: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: [
            "Tint.metal": """
            [[stitchable]] half4 tint(float2 position, half4 color) { half a[99999999]; a[0] = 1; return color * a[0]; }
            """
          ])
      ],
      passing: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: [
            "Tint.metal": """
            [[stitchable]] half4 tint(float2 position, half4 color) { half a[9]; a[0] = 1; return color * a[0]; }
            """
          ])
      ])
  }
}
