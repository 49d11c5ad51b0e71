struct ShaderRecursion: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "shader-recursion", .error,
      reason: "A shader's function calls itself, which shading languages do not allow.",
      hint: "use a loop",
      triggering: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: [
            "Tint.metal": """
            half fade(half x) { return x < 0.1 ? x : fade(x / 2); }
            [[stitchable]] half4 tint(float2 position, half4 color) { return color * fade(color.r); }
            """
          ])
      ],
      passing: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: [
            "Tint.metal": """
            half fade(half x) { while (x >= 0.1) x /= 2; return x; }
            [[stitchable]] half4 tint(float2 position, half4 color) { return color * fade(color.r); }
            """
          ])
      ])
  }
}
