#include <metal_stdlib>
using namespace metal;

constant float3 sun = float3(-0.48, 0.8, 0.36);

static float melt(float a, float b) {
    float h = max(0.55 - abs(a - b), 0.0);
    return min(a, b) - h * h / 2.2;
}

// The distance to a ring and the drops that pass through it.
static float sculpture(float3 p, float phase) {
    float3 q = p - float3(0.0, 1.45, 0.0);
    float d = length(float2(length(q.xy) - 1.0, q.z)) - 0.17;
    for (int i = 0; i < 5; i++) {
        float a = phase + float(i) * 1.2566;
        float3 centre = float3(1.75 * sin(a), 0.6 * sin(2.0 * a + float(i)), 1.1 * cos(a));
        d = melt(d, length(q - centre) - 0.27 - 0.04 * float(i));
    }
    return d;
}

// How far the ray goes, and by what angle it misses: 0 for a hit.
static float2 march(float3 from, float3 ray, float phase) {
    float t = 0.03;
    float2 nearest = float2(t, 1.0);
    for (int step = 0; step < 100 && t < 12.0; step++) {
        float d = sculpture(from + ray * t, phase);
        if (d < 0.0002 * t) return float2(t, 0.0);
        if (d / t < nearest.y) nearest = float2(t, d / t);
        t += d * 0.8;
    }
    return nearest;
}

static float3 sky(float3 ray) {
    float3 haze = mix(float3(0.95, 0.55, 0.45), float3(0.09, 0.1, 0.38), smoothstep(0.0, 0.42, ray.y));
    return haze + 5.0 * smoothstep(0.93, 0.98, dot(ray, sun));
}

static float3 glaze(float3 p, float3 ray, float phase) {
    float2 e = float2(0.002, -0.002);
    float3 n = normalize(e.xyy * sculpture(p + e.xyy, phase) + e.yyx * sculpture(p + e.yyx, phase)
                         + e.yxy * sculpture(p + e.yxy, phase) + e.xxx * sculpture(p + e.xxx, phase));
    float3 tint = mix(float3(0.02, 0.45, 0.75), float3(0.9, 0.05, 0.3), smoothstep(-1.5, 1.5, p.x + p.y - 1.45));
    float rim = pow(1.0 - saturate(-dot(n, ray)), 4.0);
    return mix(tint * (0.2 + 0.9 * saturate(dot(n, sun) * 0.7 + 0.3)), sky(reflect(ray, n)), 0.14 + 0.7 * rim);
}

// Lays the sculpture over what is behind it. A near miss covers part of a pixel, which smooths the edges.
static float3 trace(float3 from, float3 ray, float3 behind, float softness, float phase) {
    float2 hit = march(from, ray, phase);
    float cover = 1.0 - hit.y / softness;
    return cover > 0.0 ? mix(behind, glaze(from + ray * hit.x, ray, phase), cover) : behind;
}

[[stitchable]] half4 sculpt(float2 position, half4 color, float2 size, float phase) {
    float2 screen = (position - size / 2.0) / size.y * float2(1.0, -1.0);
    float3 eye = float3(2.2 * sin(phase), 1.9, 6.2);
    float3 ahead = normalize(float3(0.0, 1.1, 0.0) - eye);
    float3 right = normalize(cross(ahead, float3(0.0, 1.0, 0.0)));
    float3 ray = normalize(screen.x * right + screen.y * cross(right, ahead) + 1.45 * ahead);

    float3 light = sky(ray);
    if (ray.y < 0.0) {
        float t = -eye.y / ray.y;
        float3 p = eye + ray * t, up = ray * float3(1.0, -1.0, 1.0);
        float lit = smoothstep(0.0, 0.14, march(p, sun, phase).y);
        float3 ground = mix(float3(0.14, 0.09, 0.2), float3(0.5, 0.3, 0.36), lit);
        light = mix(light, mix(ground, trace(p, up, sky(up), 0.012, phase), 0.3), exp(-0.002 * t * t));
    }
    light = trace(eye, ray, light, 1.0 / size.y, phase);
    return half4(half3(sqrt(saturate(light))), 1.0) * color.a;
}
