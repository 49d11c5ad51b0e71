struct ShaderArgumentsRule: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "shader-arguments", .error,
      reason: """
        The scene's `args` do not fit the entry point's parameters: one is missing, surplus or of the wrong type.
        """,
      hint: "pass what the hint lists",
      triggering: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: [
            "Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color, float gain) { return color * gain; }"
          ]),
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal, args: [1, 2]}}]}",
          files: [
            "Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color, float gain) { return color * gain; }"
          ]),
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal, args: {gain: red}}}]}",
          files: [
            "Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color, float gain) { return color * gain; }"
          ]),
      ],
      passing: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal, args: {gain: 0.5}}}]}",
          files: [
            "Tint.metal": "[[stitchable]] half4 tint(float2 position, half4 color, float gain) { return color * gain; }"
          ])
      ])
  }
}
