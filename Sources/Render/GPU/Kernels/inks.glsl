// The colour of each kind of ink at a pixel. Encoder+Inks.swift writes their records.

// A homography, which counts from a pixel near those that it maps so as to keep their precision.
const int mapLength = 11;

vec2 mapped(int map, ivec2 pixel) {
  vec3 place = vec3(pixel - ivec2At(map), 1);
  return vec2(dot(vec3At(map + 2), place), dot(vec3At(map + 5), place)) / dot(vec3At(map + 8), place);
}

const int radialForm = 1, angularForm = 2;

// Pixels on a hard edge get the colours on both sides, by the share that lies on each.
vec4 smoothed(vec4 color, float past, float width, float slack, int before, int after) {
  if (!(abs(past) < 0.5 * width + slack)) return color;
  return mix(colorAt(before), colorAt(after), clamp(past / width + 0.5, 0.0, 1.0));
}

vec4 gradientInk(int record, ivec2 pixel) {
  vec2 place = mapped(record, pixel);
  int at = record + mapLength, form = words[at], ramp = words[at + 4];
  float position = place.x, width = floatAt(at + 1);
  if (form == radialForm) position = length(place) * floatAt(at + 2) + floatAt(at + 3);
  if (form == angularForm) {
    position = place == vec2(0) ? 0.0 : fract(atan(place.y, place.x) * 0.15915494);
    width /= max(length(place), 1e-20);
  }
  int last = words[ramp], edgeCount = words[ramp + 1], colors = ramp + 2, edges = colors + 2 * last + 2;
  vec4 color = colorAt(colors + 2 * clamp(int(roundEven(clamp(position, 0.0, 1.0) * float(last))), 0, last));
  for (int edge = edges; edge < edges + 5 * edgeCount; edge += 5) {
    color = smoothed(color, position - floatAt(edge), width, 1.0 / float(last), edge + 1, edge + 3);
  }
  if (form == angularForm) color = smoothed(color, position - floor(position + 0.5), width, 0.0, edges - 2, colors);
  return dithered(color, pixel, words[at + 5]);
}

// A footprint is one or two grids of taps: a level, its scale, each tap's weight, and their counts and steps.
vec4 textureInk(int record, ivec2 pixel) {
  vec2 place = mapped(record, pixel);
  vec4 sum = vec4(0);
  int first = record + mapLength + 1, end = first + 9 * words[first - 1];
  for (int grid = first; grid < end; grid += 9) {
    Surface level = surfaceAt(words[grid]);
    ivec2 counts = ivec2At(grid + 3);
    vec2 center = place * floatAt(grid + 1), across = vec2At(grid + 5), down = vec2At(grid + 7);
    float weight = floatAt(grid + 2);
    for (ivec2 tap = ivec2(0); tap.y < counts.y; tap = tap.x + 1 < counts.x ? tap + ivec2(1, 0) : ivec2(0, tap.y + 1)) {
      vec2 steps = vec2(tap) - 0.5 * vec2(counts - 1);
      sum += bilinear(level, center + across * steps.x + down * steps.y) * weight;
    }
  }
  return sum;
}

// A layer that may be coarser than the pixels by a power of two. It is enlarged by a quadratic B-spline: along rows the
// one that repeated doubling makes, and down columns the true one.
vec4 layerInk(int record, ivec2 pixel) {
  Surface layer = surfaceAt(words[record]);
  ivec2 doublings = ivec2At(record + 1), cell = pixel >> doublings, reach = min(doublings, 1);
  vec2 span = vec2(ivec2(1) << doublings), phase = (vec2(pixel - (cell << doublings)) + 0.5) / span;
  vec2 slack = vec2(0.25 / (span.x * span.x), 0);
  vec2 before = 0.5 * ((1.0 - phase) * (1.0 - phase) - slack) * vec2(reach);
  vec2 after = 0.5 * (phase * phase - slack) * vec2(reach);
  vec4 sum = vec4(0);
  for (ivec2 tap = -reach; tap.y <= reach.y; tap = tap.x < reach.x ? tap + ivec2(1, 0) : ivec2(-reach.x, tap.y + 1)) {
    vec2 weights = mix(mix(1.0 - before - after, before, lessThan(tap, ivec2(0))), after, greaterThan(tap, ivec2(0)));
    sum += load(layer, cell + tap) * (weights.x * weights.y);
  }
  sum.a = clamp(sum.a, 0.0, 1.0);
  bool isTinted = words[record + 4] != 0;
  return dithered(isTinted ? colorAt(record + 5) * sum.a : sum, pixel, words[record + 3]);
}
