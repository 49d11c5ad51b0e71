// A rounded cube over its reflection, with a picture on each face.
#include <metal_stdlib>
using namespace metal;

struct Camera {
  float2 size;
  float turn;
  float tilt;
  float lift;
};

struct Surface {
  float4 position [[position]];
  float3 world;
  float3 normal;
  float2 uv;
  int face [[flat]];
  bool isReflection [[flat]];
};

// A face is 9 x 9 cells: a flat one in the middle, and four that bend on each side of it.
constant int cells = 9;
constant float radius = 0.11;
constant float distanceToEye = 7.5;

constant float3 outwards[] = {{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
constant float3 rights[] = {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 0}};
constant int2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};

static float2 turned(float2 p, float angle) {
  return float2(p.x * cos(angle) - p.y * sin(angle), p.x * sin(angle) + p.y * cos(angle));
}

static float gridLine(int line) {
  return line <= cells / 2 ? -1 + radius * line / (cells / 2) : 1 - radius * (cells - line) / (cells / 2);
}

vertex Surface cubeVertex(uint id [[vertex_id]], uint instance [[instance_id]], constant Camera &camera [[buffer(0)]]) {
  Surface out;
  out.isReflection = instance == 0;
  out.face = id / (6 * cells * cells);
  int cell = id / 6 % (cells * cells);
  // A mirror turns triangles over, so the reflection goes round the other way.
  int2 line = int2(cell % cells, cell / cells) + corners[out.isReflection ? 5 - id % 6 : id % 6];
  float2 onFace = float2(gridLine(line.x), gridLine(line.y));
  float3 outward = outwards[out.face], right = rights[out.face];
  float3 onBox = outward + right * onFace.x + cross(right, outward) * onFace.y;
  float3 core = clamp(onBox, radius - 1, 1 - radius);

  out.uv = onFace / 2 + 0.5;
  out.normal = normalize(onBox - core);
  out.world = core + radius * out.normal;
  out.normal.xz = turned(out.normal.xz, camera.turn);
  out.world.xz = turned(out.world.xz, camera.turn);
  out.world.y += 1 + camera.lift;

  float3 seen = out.world * float3(1, out.isReflection ? -1 : 1, 1) - float3(0, 0.85, 0);
  seen.yz = turned(seen.yz, camera.tilt);
  float depth = distanceToEye - seen.z;
  out.position = float4(seen.xy * 3.7 * float2(camera.size.y / camera.size.x, 1), depth - 1, depth);
  return out;
}

fragment half4 cubeFragment(Surface in [[stage_in]],
                            texture2d<half> front [[texture(0)]],
                            texture2d<half> right [[texture(1)]],
                            texture2d<half> back [[texture(2)]],
                            texture2d<half> left [[texture(3)]],
                            texture2d<half> lid [[texture(4)]]) {
  constexpr sampler smooth(filter::linear);
  half cover = in.isReflection ? 0.34 * pow(saturate(1 - in.world.y / 1.25), 2) : 1;
  if (cover == 0) discard_fragment();

  half3 paint;
  switch (in.face) {
    case 0: paint = front.sample(smooth, in.uv).rgb; break;
    case 1: paint = right.sample(smooth, in.uv).rgb; break;
    case 2: paint = back.sample(smooth, in.uv).rgb; break;
    case 3: paint = left.sample(smooth, in.uv).rgb; break;
    default: paint = lid.sample(smooth, in.uv).rgb;
  }

  float3 normal = normalize(in.normal);
  float3 toEye = normalize(float3(0, 3.2, distanceToEye) - in.world);
  float3 toLight = normalize(float3(-2.5, 4.5, 7) - in.world);
  float light = 0.52 + 0.56 * saturate(dot(normal, toLight));
  float gleam = 0.45 * pow(saturate(dot(normal, normalize(toLight + toEye))), 70);
  float rim = 0.3 * pow(1 - saturate(dot(normal, toEye)), 4);
  return half4(saturate(paint * half(light) + half(gleam) + half(rim) * half3(0.6, 0.7, 1)), 1) * cover;
}
