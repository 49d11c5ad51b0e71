import FlipbookScene

// Effects that combine several places of the picture.
extension BuiltInDefinition {
  static let pixelate: BuiltInDefinition = BuiltInDefinition(
    .modifier, "pixelate", "A mosaic of squares.", example: "pixelate: 6",
    source: """
      params:
        size: {type: number, default: 10, doc: "The side of a square, in points."}
      modifiers:
        - layerEffect: {shader: built-in, args: [size, bounds], isEnabled: size > 0}
      """,
    shader: MetalPrelude.mosaic + """
      [[stitchable]] half4 pixelate(float2 position, SwiftUI::Layer layer, float side, float4 bounds) {
        return cellColor(layer, position, bounds.zw, (floor(position / side) + 0.5) * side, side);
      }
      """)

  private static let separation: String =
    HeldEdges.metal + """
      [[stitchable]] half4 separate(float2 position, SwiftUI::Layer layer, float2 redShift, float2 blueShift, float2 box) {
        half4 red = layer.sample(held(position - redShift, position, box)), green = layer.sample(position);
        half4 blue = layer.sample(held(position - blueShift, position, box)), sum = red + green + blue;
        half3 ink = half3(red.r, green.g, blue.b), covers = half3(red.a, green.a, blue.a);
        // Each channel has a cover of its own, but a pixel has only one: the mean, or more if a channel needs it.
        half4 light = half4(ink, max(sum.a / 3, max3(ink.r, ink.g, ink.b)));
        // That would leave dark ink a grey blur, so it gets the fringes that it would have on white.
        half widest = max3(red.a, green.a, blue.a);
        half darkness = smoothstep(0.35h, 0.2h, max3(sum.r, sum.g, sum.b) / max(sum.a, 0.0001h));
        return mix(light, half4(ink + widest - covers, widest), darkness);
      }
      """

  static let chromaticAberration: BuiltInDefinition = BuiltInDefinition(
    .modifier, "chromaticAberration", "Fringes of red and blue, as from a cheap lens.",
    example: "chromaticAberration: 3",
    source: """
      params:
        amount: {type: number, default: 2, doc: "How far red moves to the left and blue to the right, in points."}
        \(HeldEdges.parameter)
      modifiers:
        - layerEffect:
            shader: built-in
            args: [[-amount, 0], [amount, 0], \(HeldEdges.box)]
            maxSampleOffset: [amount, 0]
      """, shader: separation)

  static let colorPlanes: BuiltInDefinition = BuiltInDefinition(
    .modifier, "colorPlanes", "A glitch: the red and blue planes slip out of register.", example: "colorPlanes: [3, 2]",
    source: """
      params:
        offset: {type: point, default: [2, 1], doc: "How far blue slips, in points. Red slips twice as far."}
        \(HeldEdges.parameter)
      modifiers:
        - layerEffect: {shader: built-in, args: [offset * 2, offset, \(HeldEdges.box)], maxSampleOffset: offset * 2}
      """, shader: separation)

  static let emboss: BuiltInDefinition = BuiltInDefinition(
    .modifier, "emboss", "Raises what is light into relief, lit from the top left.", example: "emboss: 2",
    source: """
      params:
        strength: {type: number, default: 1.5, doc: How much the edges are lit and shaded.}
        \(HeldEdges.parameter)
      modifiers:
        - layerEffect: {shader: built-in, args: [strength, \(HeldEdges.box)]}
      """,
    shader: MetalPrelude.color + HeldEdges.metal + """
      [[stitchable]] half4 emboss(float2 position, SwiftUI::Layer layer, float strength, float2 box) {
        half4 here = layer.sample(position);
        half4 slope = layer.sample(held(position + 1, position, box)) - layer.sample(held(position - 1, position, box));
        // An outline is a step of the same height whatever its colour, so that black and white text get a bevel too.
        float rise = brightnessOf(float3(slope.rgb) - straight(here) * slope.a) + 0.35 * slope.a;
        return withAlphaOf(here, straight(here) + strength * rise);
      }
      """)
}
