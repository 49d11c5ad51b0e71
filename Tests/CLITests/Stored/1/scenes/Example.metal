// The shaders that the elements' examples run.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

[[stitchable]] half4 tinted(float2 position, half4 color, half4 tint) {
  return mix(color, tint * color.a, 0.6h);
}

[[stitchable]] float2 leaning(float2 position, float slope) {
  return position + float2(slope * position.y, 0);
}

[[stitchable]] half4 echoed(float2 position, SwiftUI::Layer layer, float2 step) {
  half4 front = layer.sample(position);
  return front + 0.4h * layer.sample(position - step) * (1 - front.a);
}

[[stitchable]] half4 stripes(float2 position, float width, half4 first, half4 second) {
  float band = abs(fract((position.x + position.y) / (2 * width)) - 0.5);
  return mix(first, second, half(smoothstep(0.22, 0.28, band)));
}

struct Corner {
  float4 position [[position]];
  half4 color;
};

vertex Corner corner(uint id [[vertex_id]], constant half4 *colors [[buffer(0)]]) {
  float angle = id * 2 * M_PI_F / 3;
  return {float4(sin(angle), 1.2 * cos(angle) - 0.3, 0, 1), colors[id]};
}

fragment half4 blended(Corner in [[stage_in]]) {
  return in.color;
}
