struct ShaderLink: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "shader-link", .error,
      reason: "A shader declares a function or a constant that none of the listed files defines.",
      hint: "add the file that defines it to the scene's shaders",
      triggering: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: [
            "Tint.metal": """
            half gain();
            [[stitchable]] half4 tint(float2 position, half4 color) { return color * gain(); }
            """
          ])
      ],
      passing: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: [Tint.metal, Gain.metal]}}]}",
          files: [
            "Tint.metal": """
            half gain();
            [[stitchable]] half4 tint(float2 position, half4 color) { return color * gain(); }
            """, "Gain.metal": "half gain() { return 0.5; }",
          ])
      ])
  }
}
