import FlipbookScene

// Effects that combine several places of the picture.
extension BuiltInDefinition {
  static let pixelate: BuiltInDefinition = BuiltInDefinition(
    .modifier, "pixelate", "A mosaic of squares.", example: "pixelate: 6",
    source: """
      params:
        size: {type: number, default: 10, doc: "The side of a square, in points."}
      modifiers:
        - layerEffect: {shader: built-in, args: [size], isEnabled: size > 0}
      """,
    shader: MetalPrelude.mosaic + """
      [[stitchable]] half4 pixelate(float2 position, SwiftUI::Layer layer, float side) {
        return cellColor(layer, (floor(position / side) + 0.5) * side, float2(side));
      }
      """)

  private static let separation: String = """
    // Each channel has a cover of its own, but a pixel has only one: the mean, or more if a channel needs it.
    [[stitchable]] half4 separate(float2 position, SwiftUI::Layer layer, float2 redShift, float2 blueShift) {
      half2 red = layer.sample(position - redShift).ra, green = layer.sample(position).ga;
      half2 blue = layer.sample(position - blueShift).ba;
      return half4(red.x, green.x, blue.x, max((red.y + green.y + blue.y) / 3, max3(red.x, green.x, blue.x)));
    }
    """

  static let chromaticAberration: BuiltInDefinition = BuiltInDefinition(
    .modifier, "chromaticAberration", "Fringes of red and blue, as from a cheap lens.",
    example: "chromaticAberration: 3",
    source: """
      params:
        amount: {type: number, default: 2, doc: "How far red moves to the left and blue to the right, in points."}
      modifiers:
        - layerEffect: {shader: built-in, args: [[-amount, 0], [amount, 0]], maxSampleOffset: [amount, 0]}
      """, shader: separation)

  static let colorPlanes: BuiltInDefinition = BuiltInDefinition(
    .modifier, "colorPlanes", "A glitch: the red and blue planes slip out of register.", example: "colorPlanes: [3, 2]",
    source: """
      params:
        offset: {type: point, default: [2, 1], doc: "How far blue slips, in points. Red slips twice as far."}
      modifiers:
        - layerEffect: {shader: built-in, args: [offset * 2, offset], maxSampleOffset: offset * 2}
      """, shader: separation)

  static let emboss: BuiltInDefinition = BuiltInDefinition(
    .modifier, "emboss", "Raises what is light into relief, lit from the top left.", example: "emboss: 2",
    source: """
      params:
        strength: {type: number, default: 1.5, doc: How much the edges are lit and shaded.}
      modifiers:
        - layerEffect: {shader: built-in, args: [strength]}
      """,
    shader: MetalPrelude.color + """
      [[stitchable]] half4 emboss(float2 position, SwiftUI::Layer layer, float strength) {
        half4 here = layer.sample(position);
        float rise = brightnessOf(float3(layer.sample(position + 1).rgb - layer.sample(position - 1).rgb));
        return withAlphaOf(here, straight(here) + strength * rise);
      }
      """)
}
