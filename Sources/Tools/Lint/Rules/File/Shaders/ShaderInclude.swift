struct ShaderInclude: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "shader-include", .error,
      reason: "A file that a shader includes cannot be found, or a file that the scene names is no shader.",
      hint: "put the file beside the shader",
      triggering: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: [
            "Tint.metal": """
            #include "Common.h"
            [[stitchable]] half4 tint(float2 position, half4 color) { return color * gain; }
            """
          ])
      ],
      passing: [
        RuleExample(
          "body: {color: red, modifiers: [{colorEffect: {shader: Tint.metal}}]}",
          files: [
            "Tint.metal": """
            #include "Common.h"
            [[stitchable]] half4 tint(float2 position, half4 color) { return color * gain; }
            """, "Common.h": "constant half gain = 0.5;",
          ])
      ])
  }
}
