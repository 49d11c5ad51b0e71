import FlipbookScene

// Their grain is measured in points, so it is the same at any scale.
extension BuiltInDefinition {
  static let filmGrain: BuiltInDefinition = BuiltInDefinition(
    .modifier, "filmGrain", "Adds grain that changes in every frame, and keeps the average brightness.",
    example: "filmGrain: 0.3",
    source: """
      params:
        intensity: {type: number, default: 0.1, doc: From the darkest speck to the lightest.}
        time: {type: time, default: time, doc: The clock that it runs by; a fixed time freezes it.}
        grain: {type: number, default: 1, range: [0.01, 1000], doc: "The size of a speck, in points."}
      modifiers:
        - colorEffect: {shader: built-in, args: [intensity, time, grain]}
      """,
    shader: MetalPrelude.color + MetalPrelude.noise + """
      [[stitchable]] half4 filmGrain(float2 position, half4 color, float intensity, float time, float grain) {
        float speck = drift(position / grain - 0.5, seedOf(time)) - 0.5;
        return withAlphaOf(color, straight(color) + intensity * speck);
      }
      """)

  static let whiteNoise: BuiltInDefinition = BuiltInDefinition(
    .modifier, "whiteNoise", "Fills the view's shape with grey static.", example: "whiteNoise",
    source: """
      params:
        time: {type: time, default: time, doc: The clock that it runs by; a fixed time freezes it.}
        grain: {type: number, default: 1, range: [0.01, 1000], doc: "The size of a speck, in points."}
      modifiers:
        - colorEffect: {shader: built-in, args: [time, grain]}
      """,
    shader: MetalPrelude.color + MetalPrelude.noise + """
      [[stitchable]] half4 whiteNoise(float2 position, half4 color, float time, float grain) {
        return withAlphaOf(color, float3(lot(int2(floor(position / grain)), seedOf(time))));
      }
      """)
}
