// The colour of each kind of ink at a pixel. Encoder+Inks.swift writes their records.

// A homography, which counts from a pixel near those that it maps so as to keep their precision.
const int mapLength = 11;

vec2 mapped(int map, ivec2 pixel) {
  vec3 place = vec3(pixel - ivec2At(map), 1);
  return vec2(dot(vec3At(map + 2), place), dot(vec3At(map + 5), place)) / dot(vec3At(map + 8), place);
}

const int radialForm = 1, angularForm = 2, focalForm = 3, repeatSpread = 1, reflectSpread = 2;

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
  if (form == focalForm) {
    float shift = floatAt(at + 2), radius = floatAt(at + 3), a = 1.0 - shift * shift, b = place.x * shift + radius;
    position = (sqrt(max(b * b + (dot(place, place) - radius * radius) * a, 0.0)) - b) / a;
  }
  if (words[at + 6] == repeatSpread) position = fract(position);
  if (words[at + 6] == reflectSpread) position = abs(position - 2.0 * floor(position * 0.5 + 0.5));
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

// One pixel of a row that is doubled again and again, as `SeparableFilter` does it. Each step needs only three of the last.
ivec4 doubledRow(Surface layer, int x, int row, int doublings) {
  int cell = x >> doublings;
  ivec4 left = nearestLevels(layer, ivec2(cell - 1, row)), middle = nearestLevels(layer, ivec2(cell, row));
  ivec4 right = nearestLevels(layer, ivec2(cell + 1, row));
  for (int bit = doublings - 1; bit >= 0; bit--) {
    ivec4 even = middle + product(left - middle, 8192), odd = middle + product(right - middle, 8192);
    bool isOdd = (x >> bit & 1) != 0;
    left = isOdd ? even : left + product(middle - left, 8192);
    right = isOdd ? right + product(middle - right, 8192) : odd;
    middle = isOdd ? odd : even;
  }
  return middle;
}

// A layer that may be coarser than the pixels by a power of two. It is enlarged by a quadratic B-spline: along rows the
// one that repeated doubling makes, and down columns the true one, as in `EnlargedRows`.
vec4 layerInk(int record, ivec2 pixel) {
  Surface layer = surfaceAt(words[record]);
  ivec2 doublings = ivec2At(record + 1);
  vec4 sum = load(layer, pixel);
  if (doublings != ivec2(0)) {
    int row = pixel.y >> doublings.y;
    ivec4 levels = doubledRow(layer, pixel.x, row, doublings.x);
    if (doublings.y > 0) {
      float phase = ldexp(float(pixel.y - (row << doublings.y)) + 0.5, -doublings.y);
      ivec2 weights = ivec2(vec2((1.0 - phase) * (1.0 - phase), phase * phase) * 16384.0 + 0.5);
      levels += product(doubledRow(layer, pixel.x, row - 1, doublings.x) - levels, weights.x)
        + product(doubledRow(layer, pixel.x, row + 1, doublings.x) - levels, weights.y);
    }
    sum = vec4(levels) * (1.0 / 16384.0);
  }
  sum.a = clamp(sum.a, 0.0, 1.0);
  bool isTinted = words[record + 4] != 0;
  return dithered(isTinted ? colorAt(record + 5) * sum.a : sum, pixel, words[record + 3]);
}
