import FlipbookScene

extension BuiltInDefinition {
  static let pixellate: BuiltInDefinition = BuiltInDefinition(
    .transition, "pixellate", "Breaks into squares that grow in steps, and fades.", example: "pixellate: {squares: 12}",
    source: """
      params:
        squares: {type: number, default: 20, range: [1, 10000], doc: How many fit along the longer side at their largest.}
        steps: {type: number, default: 10, range: [1, 10000], doc: Fewer steps look more like an old game.}
      modifiers:
        - layerEffect:
            shader: built-in
            args:
              size: size
              side: max(size.width, size.height, 1) / squares * 2 * ceil(min(progress, 1 - progress) * steps) / steps
        - opacity: 1 - progress
      """,
    shader: MetalPrelude.mosaic + """
      [[stitchable]] half4 pixellate(float2 position, SwiftUI::Layer layer, float2 size, float side) {
        if (side <= 0) return layer.sample(position);
        float2 centre = size / 2 + (floor((position - size / 2) / side) + 0.5) * side;
        return cellColor(layer, position, size, centre, side);
      }
      """)
}
