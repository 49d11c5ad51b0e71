// Motes of light that gather from a spiral into a globe. Each is one instance of a square.
#include <metal_stdlib>
using namespace metal;

struct Field {
  float2 size;
  float time;
  float gathered;
  half4 core;
  half4 arms;
  half4 rim;
};

struct Mote {
  float4 position [[position]];
  float2 offset;
  half3 light [[flat]];
};

static float random(uint mote, uint salt) {
  uint bits = (mote * 8 + salt) * 747796405u + 2891336453u;
  bits = (bits >> ((bits >> 28) + 4) ^ bits) * 277803737u;
  return float((bits >> 22 ^ bits) >> 8) / 16777216;
}

static float2 turned(float2 p, float angle) {
  return float2(p.x * cos(angle) - p.y * sin(angle), p.x * sin(angle) + p.y * cos(angle));
}

vertex Mote moteVertex(uint corner [[vertex_id]], uint id [[instance_id]], constant Field &field [[buffer(0)]]) {
  float reach = pow(random(id, 0), 1.25);
  float height = 2 * random(id, 1) - 1;
  float3 heading = float3(turned(float2(sqrt(1 - height * height), 0), 2 * M_PI_F * random(id, 2)), height).xzy;

  float3 spiral = heading * (0.03 - 0.17 * log(1 - 0.99 * random(id, 3))) * float3(1, 0.55 - 0.35 * reach, 1);
  spiral.xz += turned(float2(2.3 * reach, 0), id % 3 * 2 * M_PI_F / 3 + 4.6 * reach);
  spiral.xz = turned(spiral.xz, -field.time * (0.34 - 0.12 * reach));

  // Crossing waves crowd the motes into folds.
  float3 globe = heading + 0.2 * sin(3.6 * heading.yzx + float3(0.9, 0.7, 1.1) * field.time);
  globe += 0.13 * sin(6.5 * globe.zxy - 0.8 * field.time);
  globe = normalize(globe) * (1.1 + 0.5 * pow(random(id, 3), 30));
  globe.xz = turned(globe.xz, -0.4 * field.time);

  // The inner motes set off first.
  float gathered = smoothstep(0, 1, 1.6 * field.gathered - 0.6 * reach);
  float3 place = mix(spiral, globe, gathered);
  place.xz = turned(place.xz, -1.4 * gathered);
  place.yz = turned(place.yz, 0.5);
  place.xy = turned(place.xy, 0.2);
  float depth = 4.6 - place.z;

  // Out of focus a mote is wider, and its light is spread thinner.
  float sharp = 0.0042 + 0.013 * pow(random(id, 4), 40);
  float radius = length(float2(sharp, 0.0058 * (depth - 4.2)));
  float shade = mix(reach, 0.5 - 0.48 * heading.y, gathered);
  half3 hue = shade < 0.35 ? mix(field.core.rgb, field.arms.rgb, half(shade / 0.35))
                           : mix(field.arms.rgb, field.rim.rgb, half(min((shade - 0.35) / 0.45, 1.0)));
  float twinkle = 0.8 + 0.3 * sin(3 * field.time + 40 * random(id, 5));

  Mote out;
  out.offset = float2(corner & 1, corner >> 1) * 2 - 1;
  out.light = hue * half(0.85 * twinkle * pow(sharp / radius, 1.4));
  float2 lens = 3.1 * float2(field.size.y / field.size.x, 1);
  out.position = float4((place.xy + out.offset * radius * 1.5) * lens, depth - 0.5, depth);
  return out;
}

fragment half4 moteFragment(Mote in [[stage_in]]) {
  half glow = saturate(1 - dot(in.offset, in.offset));
  return half4(in.light * glow * glow, 0);
}
