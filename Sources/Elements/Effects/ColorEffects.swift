import FlipbookScene

// Effects that work out each pixel from its own colour.
extension BuiltInDefinition {
  static let colorShift: BuiltInDefinition = BuiltInDefinition(
    .modifier, "colorShift", "Turns the hue, keeping saturation and brightness.", example: "colorShift: 120deg",
    source: """
      params:
        hueShift: {type: angle, default: 120, doc: How far around the colour wheel.}
      modifiers:
        - colorEffect: {shader: built-in, args: {sixths: hueShift / 60deg}}
      """,
    shader: """
      [[stitchable]] half4 colorShift(float2 position, half4 color, float sixths) {
        // Hue does not depend on alpha, so premultiplied channels serve as they are.
        float3 rgb = float3(color.rgb);
        float top = max3(rgb.r, rgb.g, rgb.b), chroma = top - min3(rgb.r, rgb.g, rgb.b);
        float3 slopes = (rgb.gbr - rgb.brg) / max(chroma, 1e-6) + float3(0, 2, 4);
        float hue = sixths + (top == rgb.r ? slopes.x : top == rgb.g ? slopes.y : slopes.z);
        float3 away = abs(fract((hue - float3(0, 2, 4)) / 6 + 0.5) * 6 - 3);
        return half4(half3(top - chroma * saturate(away - 1)), color.a);
      }
      """)

  static let invertColors: BuiltInDefinition = BuiltInDefinition(
    .modifier, "invertColors", "Makes a negative, as `colorInvert` does.", example: "invertColors",
    source: "modifiers: [colorInvert]")

  static let vignette: BuiltInDefinition = BuiltInDefinition(
    .modifier, "vignette", "Darkens toward the corners.", example: "vignette: 0.9",
    source: """
      params:
        intensity: {type: number, default: 0.75, doc: At 1 the corners are black.}
      modifiers:
        - colorEffect: {shader: built-in, args: {size: size, intensity: intensity}}
      """,
    shader: MetalPrelude.noise + """
      [[stitchable]] half4 vignette(float2 position, half4 color, float2 size, float intensity) {
        float shade = smoothstep(0.3, 0.7, intensity * length(position / size - 0.5));
        // Half a level of noise keeps so gentle a slope from banding.
        float dither = (lot(int2(floor(position * 2)), 0) - 0.5) / 255 * saturate(shade * 64) * color.a;
        return half4(half3(float3(color.rgb) * (1 - shade) + dither), color.a);
      }
      """)

  static let gradientMap: BuiltInDefinition = BuiltInDefinition(
    .modifier, "gradientMap", "A duotone: maps dark to one colour and light to another.",
    example: "gradientMap: {shadowColor: indigo, highlightColor: yellow}",
    source: """
      params:
        shadowColor: {type: color, default: "#071461", doc: What black becomes.}
        highlightColor: {type: color, default: "#7dffe6", doc: What white becomes.}
      modifiers:
        - colorEffect: {shader: built-in, args: [shadowColor, highlightColor]}
      """,
    shader: MetalPrelude.color + """
      [[stitchable]] half4 gradientMap(float2 position, half4 color, half4 dark, half4 light) {
        return mix(dark, light, half(brightnessOf(straight(color)))) * color.a;
      }
      """)

  static let infrared: BuiltInDefinition = BuiltInDefinition(
    .modifier, "infrared", "A thermal camera's look: dark is blue, middling yellow and light red.", example: "infrared",
    source: "modifiers: [{colorEffect: built-in}]",
    shader: MetalPrelude.color + """
      [[stitchable]] half4 infrared(float2 position, half4 color) {
        float heat = 2 * brightnessOf(straight(color)) - 1;
        return withAlphaOf(color, float3(1 + heat, 1 - abs(heat), -heat));
      }
      """)

  static let shimmer: BuiltInDefinition = BuiltInDefinition(
    .modifier, "shimmer", "A slanted highlight that sweeps across, again and again.",
    example: "shimmer: {animationDuration: 1s}",
    source: """
      params:
        time: {type: time, default: time, doc: The clock that it runs by.}
        animationDuration: {type: time, default: 2s, range: [0.001, 1e9], doc: The length of one sweep.}
        gradientWidth: {type: number, default: 0.3, range: [0.001, 100], doc: "The highlight's width, as a share of the view's."}
        maxLightness: {type: number, default: 0.8, range: [-1, 1], doc: "How far toward white, or below 0 toward black."}
      modifiers:
        - colorEffect:
            shader: built-in
            args: [size, fract(time / animationDuration), gradientWidth, maxLightness]
      """,
    shader: MetalPrelude.color + """
      [[stitchable]] half4 shimmer(float2 position, half4 color, float2 size, float sweep, float width, float lift) {
        // The band starts and ends wholly outside the view, so that the loop has no jump.
        float2 unit = position / size;
        float across = (unit.x - width * unit.y - mix(-2 * width, 1.0, sweep)) / width;
        float gleam = smoothstep(0.5, 0.0, abs(across - 0.5));
        return withAlphaOf(color, mix(straight(color), float3(step(0.0, lift)), gleam * abs(lift)));
      }
      """)
}
