import FlipbookScene

extension BuiltInDefinition {
  static let swirl: BuiltInDefinition = BuiltInDefinition(
    .transition, "swirl", "Twists into a vortex and out again as it fades.", example: "swirl",
    source: """
      params:
        radius: {type: number, default: 0.5, range: [0, 100], doc: "The vortex's reach, as a share of the view's size."}
      modifiers:
        - distortionEffect:
            shader: built-in
            args: {size: size, radius: radius, twist: "sin(clamp(progress, 0, 1) * pi) * 3turn"}
        - opacity: 1 - progress
      """,
    shader: """
      [[stitchable]] float2 swirl(float2 position, float2 size, float radius, float twist) {
        float2 spoke = position / size - 0.5;
        float depth = saturate(1 - length(spoke) / radius);
        float turn = twist * depth * depth;
        return (0.5 + cos(turn) * spoke + sin(turn) * float2(-spoke.y, spoke.x)) * size;
      }
      """)
}
