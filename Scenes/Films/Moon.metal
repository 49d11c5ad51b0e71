#include <metal_stdlib>
using namespace metal;

static float3 scatter(float3 cell) {
    uint3 h = uint3(int3(cell) + 512) * uint3(1597334677u, 3812015801u, 2798796415u);
    h = (h.x ^ h.y ^ h.z) * uint3(1597334677u, 3812015801u, 2798796415u);
    return float3(h >> 8) / 16777216.0;
}

static float blotches(float3 p) {
    float3 cell = floor(p), w = smoothstep(0.0, 1.0, fract(p));
    float sum = 0;
    for (int i = 0; i < 8; i++) {
        float3 corner = float3(i & 1, (i >> 1) & 1, i >> 2), share = mix(1 - w, w, corner);
        sum += scatter(cell + corner).x * share.x * share.y * share.z;
    }
    return sum;
}

// The slope of a field with one crater in each cell: a bowl, and a rim that falls away outside it.
static float3 craters(float3 p) {
    float3 luck = scatter(floor(p));
    float3 away = fract(p) - (0.35 + 0.3 * luck);
    float d = length(away) / (0.1 + 0.16 * fract(luck.x * 9));
    return normalize(away) * (d * d * (1 - smoothstep(0.85, 1.05, d)) - 0.3 * smoothstep(0.9, 1.1, d) * (1 - smoothstep(1.1, 1.35, d)));
}

// `phase` is 0 for a new moon and half a turn for a full one.
[[stitchable]] half4 moon(float2 position, float2 size, float phase) {
    float2 p = (2 * position - size) / size.x;
    float3 surface = float3(p, sqrt(max(1 - dot(p, p), 0.0)));
    float seas = 0.6 * blotches(surface * 2.2 + 7) + 0.27 * blotches(surface * 5.5) + 0.13 * blotches(surface * 17);
    float3 slope = craters(surface * 3.1) + craters(surface * 5.3 + 2) + 0.7 * craters(surface * 9.7) + 0.5 * craters(surface * 19);
    float3 sun = float3(sin(phase), 0, -cos(phase));
    float facing = dot(normalize(surface - 0.3 * surface.z * slope), sun);
    float lit = smoothstep(-0.04, 0.3, facing) * (0.7 + 0.3 * facing) * smoothstep(-0.06, 0.1, dot(surface, sun));
    float dust = 0.6 * blotches(surface * 31) + 0.4 * blotches(surface * 73);
    float3 rock = mix(float3(0.56, 0.58, 0.64), float3(0.98, 0.96, 0.92), smoothstep(0.38, 0.6, seas + 0.1 * dust - 0.05));
    rock *= 0.9 + 0.14 * dust + 0.08 * length(slope);
    return half4(half3(rock * mix(float3(0.09, 0.11, 0.2), float3(1), lit)), 1);
}
