#include <metal_stdlib>
using namespace metal;

// Folds of light: the plane is bent by sines of itself, and the last bend picks the colour.
[[stitchable]] half4 silk(float2 position, float2 size, float time, half4 low, half4 middle, half4 high) {
    float2 p = (position - size / 2) / size.y * 2.2;
    for (int i = 1; i <= 4; i++) {
        p += 0.55 / float(i) * sin(float(i) * 1.3 * p.yx + time * 0.7 + float2(0.0, 1.7 * float(i)));
    }
    float fold = 0.5 + 0.5 * sin(1.6 * p.x + 1.1 * p.y);
    half4 color = mix(mix(low, middle, half(smoothstep(0.0, 0.65, fold))), high, half(smoothstep(0.6, 1.05, fold)));
    half sheen = half(pow(0.5 + 0.5 * sin(5.0 * p.x + 3.4 * p.y), 12.0) * 0.16 * fold);
    return half4(color.rgb + sheen, 1);
}
