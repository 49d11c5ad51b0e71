import FlipbookScene

extension BuiltInDefinition {
  static let dissolveShader: BuiltInDefinition = BuiltInDefinition(
    .transition, "dissolveShader", "Burns away in patches, with a glowing edge.",
    example: "dissolveShader: {edge: orange, grain: 30}",
    source: """
      params:
        edge: {type: color, default: orange, doc: The colour of the glow.}
        grain: {type: number, default: 44, doc: "The size of the patches, in points."}
      modifiers:
        - colorEffect:
            shader: built-in
            args: {gone: "clamp(progress, 0, 1)", patch: "max(grain, 1)", glow: edge}
      """,
    shader: MetalPrelude.color + MetalPrelude.noise + """
      [[stitchable]] half4 dissolveShader(float2 position, half4 color, float gone, float patch, half4 glow) {
        // Each octave is turned, which hides the grid that the noise is built on.
        float2 coarse = float2x2(0.94, 0.34, -0.34, 0.94) * position / patch;
        float2 fine = float2x2(1.7, -2.3, 2.3, 1.7) * coarse;
        float2 finest = float2x2(2.1, 1.2, -1.2, 2.1) * fine;
        float sum = 0.64 * drift(coarse, 1) + 0.26 * drift(fine, 2) + 0.10 * drift(finest, 3);
        // The sum crowds around one half; stretched, equal areas burn in about equal times.
        float fuel = smoothstep(0.1, 0.9, sum);

        // The front starts a whole band early, so that nothing glows at rest.
        const float band = 0.19;
        float ahead = (fuel - mix(-band, 1.0, gone)) / band;
        float warmth = 1 - smoothstep(0.0, 1.0, ahead);
        float3 flame = mix(straight(glow), float3(1), 0.45 * warmth * warmth * warmth);
        return withAlphaOf(color, mix(straight(color), flame, warmth * glow.a)) * half(smoothstep(0.0, 0.1, ahead));
      }
      """)
}
