/// Functions that the built-in shaders share.
enum MetalPrelude {
  static let color: String = """
    static float3 straight(half4 color) { return color.a > 0 ? float3(color.rgb) / color.a : float3(0); }
    static half4 withAlphaOf(half4 color, float3 rgb) { return half4(half3(saturate(rgb)), 1) * color.a; }
    static float brightnessOf(float3 rgb) { return dot(rgb, float3(0.2126, 0.7152, 0.0722)); }

    """

  static let noise: String = """
    // From 0 to 1, fixed for each cell and seed.
    static float lot(int2 cell, uint seed) {
      uint bits = uint(cell.x) * 0x27D4EB2Fu + uint(cell.y) * 0x165667B1u + seed * 0x9E3779B9u;
      bits = (bits ^ (bits >> 16)) * 0x7FEB352Du;
      bits = (bits ^ (bits >> 15)) * 0x846CA68Bu;
      return float(bits >> 8) / 16777216.0;
    }

    // The lots of the four nearest cells, blended without creases.
    static float drift(float2 at, uint seed) {
      int2 cell = int2(floor(at));
      float2 ease = smoothstep(0.0, 1.0, fract(at));
      float2 rows = mix(
        float2(lot(cell, seed), lot(cell + int2(0, 1), seed)),
        float2(lot(cell + int2(1, 0), seed), lot(cell + 1, seed)), ease.x);
      return mix(rows.x, rows.y, ease.y);
    }

    // A new seed every millisecond.
    static uint seedOf(float time) { return uint(int(round(time * 1000))); }

    """

  static let mosaic: String =
    HeldEdges.metal + """
      // Four samples, so that thin lines do not make a cell flicker as they move.
      static half4 cellColor(SwiftUI::Layer layer, float2 position, float2 size, float2 centre, float side) {
        float2 a = side * float2(0.125, 0.375), b = side * float2(0.375, -0.125);
        // A cell that hangs over the view's edge stays as solid as the part that is inside.
        auto seen = [&](float2 step) { return layer.sample(held(centre + step, position, size)); };
        return (seen(a) + seen(-a) + seen(b) + seen(-b)) / 4;
      }

      """
}
