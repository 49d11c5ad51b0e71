import FlipbookScene

extension BuiltInDefinition {
  static let chromaKey: BuiltInDefinition = BuiltInDefinition(
    .modifier, "chromaKey",
    "Makes a green or blue screen clear, with its shadows, and takes its tint out of what is left.",
    example: "chromaKey: {color: teal, tolerance: 0.3}",
    source: """
      params:
        color: {type: color, default: "#00b140", doc: The screen's.}
        tolerance: {type: number, default: 0.45, range: [0, 1], doc: How far a colour may be from it and still go wholly.}
        softness: {type: number, default: 0.5, range: [0.001, 1], doc: How much further it goes in part.}
        spill: {type: number, default: 1, range: [0, 1], doc: How much of the screen's tint is taken out.}
      modifiers:
        - colorEffect: {shader: built-in, args: [color, tolerance, softness, spill]}
      """,
    shader: MetalPrelude.color + """
      // By how much the channels that are strong in the screen all exceed the others.
      float lead(float3 rgb, float3 strong) {
        float3 high = mix(float3(1), rgb, strong), low = rgb * (1 - strong);
        return min3(high.r, high.g, high.b) - max3(low.r, low.g, low.b);
      }

      // A shadow on the screen is darker, and as pure. Near black, noise has no hue.
      float purity(float3 rgb, float3 strong) { return lead(rgb, strong) / max(max3(rgb.r, rgb.g, rgb.b), 0.2); }

      [[stitchable]] half4 chromaKey(float2 position, half4 color, float3 screen, float tolerance, float softness, float spill) {
        float3 rgb = straight(color);
        float3 strong = step(mix(min3(screen.r, screen.g, screen.b), max3(screen.r, screen.g, screen.b), 0.7), screen);
        float cover = smoothstep(tolerance, tolerance + softness, 1 - purity(rgb, strong) / max(purity(screen, strong), 1e-3));
        return withAlphaOf(color, rgb - strong * spill * max(lead(rgb, strong), 0.0)) * half(cover);
      }
      """)
}
