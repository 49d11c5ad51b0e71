// Draws the passes of a pipeline's target, as PassPainter.swift does. A thread keeps the sixteen samples of its pixel
// in matrices. Encoder+Pipelines.swift writes the record, and `shadePass` and the samples' places before this.
const int callPart = 0, listPart = 1, firstPart = 2, faultPart = 3, depthPart = 4, writesPart = 5, blendPart = 6;
const int passWords = 7;
// The parts of a `ScreenTriangle`.
const int acrossPart = 4, downPart = 8, startPart = 12, planePart = 20, triangleWords = 24;
const int noTest = 0, lessTest = 1;
const int noBlend = 0, alphaBlend = 1, addBlend = 3;

#define FOR_QUARTERS(step) step(0) step(1) step(2) step(3)

mat4 reds, greens, blues, alphas, depths;

// At a pixel's corner. Far from the edge, where 32 bits would not hold it, a rough value serves.
int edgeValue(int triangle, int edge, ivec2 place) {
  ivec2 slope = 16 * ivec2(words[triangle + acrossPart + edge], words[triangle + downPart + edge]);
  ivec2 start = ivec2At(triangle + startPart + 2 * edge);
  float rough = float(start.y) * 4294967296.0 + float(uint(start.x)) + dot(vec2(slope), vec2(place));
  if (abs(rough) > 536870912.0) return rough > 0.0 ? 1 << 29 : -(1 << 29);
  return start.x + slope.x * place.x + slope.y * place.y;
}

// Makes `signs` negative for the samples outside.
void cutByEdge(int triangle, int edge, ivec2 place, inout ivec4 signs[4]) {
  int value = edgeValue(triangle, edge, place);
  int across = words[triangle + acrossPart + edge], down = words[triangle + downPart + edge];
#define CUT(n) signs[n] |= value + across * sampleColumns[n] + down * sampleRows[n];
  FOR_QUARTERS(CUT)
}

void blend(vec4 color, int mode, ivec4 signs[4]) {
  color = mix(vec4(0), min(color, 1.0), greaterThan(color, vec4(0)));
  if (mode == alphaBlend) color.rgb *= color.a;
  color = roundEven(color * 16384.0) * (1.0 / 16384.0);
  float rest = mode == noBlend ? 0.0 : mode == addBlend ? 1.0 : 1.0 - color.a;
#define LAY(samples, own, n) samples[n] = mix(min(samples[n] * rest + own, 1.0), samples[n], lessThan(signs[n], ivec4(0)));
#define BLEND(n) LAY(reds, color.r, n) LAY(greens, color.g, n) LAY(blues, color.b, n) LAY(alphas, color.a, n)
  FOR_QUARTERS(BLEND)
}

// Returns the code of a fault, or 0.
uint drawTriangle(int index, int pass, int triangle, ivec2 pixel) {
  ivec2 place = pixel - ivec2At(triangle);
  if (any(lessThan(place, ivec2(0))) || any(greaterThanEqual(pixel, ivec2At(triangle + 2)))) return 0u;
  ivec4 signs[4] = ivec4[4](ivec4(0), ivec4(0), ivec4(0), ivec4(0));
  cutByEdge(triangle, 0, place, signs);
  cutByEdge(triangle, 1, place, signs);
  cutByEdge(triangle, 2, place, signs);

  int test = words[pass + depthPart];
  vec3 plane = vec3At(triangle + planePart);
  precise float atCorner = plane.x + (plane.y * float(place.x) + plane.z * float(place.y));
  precise mat4 own;
#define TEST(n) \
  own[n] = (vec4(sampleColumns[n]) * plane.y + vec4(sampleRows[n]) * plane.z) * 0.0625 + atCorner; \
  if (test != noTest) signs[n] |= -ivec4(test == lessTest ? not(lessThan(own[n], depths[n])) : lessThan(depths[n], own[n]));
  FOR_QUARTERS(TEST)
  if (all(lessThan(signs[0] & signs[1] & signs[2] & signs[3], ivec4(0)))) return 0u;

  source.r = float((triangle - words[pass + firstPart]) / triangleWords);
  float results[5];
  uint fault = shadePass(index, results);
  if (fault != 0u) return fault;
  if (results[4] > keptVerdict) return firstStrayCode + uint(results[4]);
  if (results[4] < keptVerdict) return 0u;
#define WRITE(n) depths[n] = mix(own[n], depths[n], lessThan(signs[n], ivec4(0)));
  if (words[pass + writesPart] != 0) { FOR_QUARTERS(WRITE) }
  blend(vec4(results[0], results[1], results[2], results[3]), words[pass + blendPart], signs);
  return 0u;
}

mat4 filled(float value) { return mat4(vec4(value), vec4(value), vec4(value), vec4(value)); }
float mean(mat4 samples) { return dot(samples[0] + samples[1] + samples[2] + samples[3], vec4(0.0625)); }

void main() {
  // The frame is spoiled, and each further pixel might take as long to fail.
  if (heap[faultWord] != 0u) return;
  Tile tile = findTile();
  if (!holds(tile.target, tile.pixel)) return;
  vec4 clear = colorAt(tile.record);
  reds = filled(clear.r), greens = filled(clear.g), blues = filled(clear.b), alphas = filled(clear.a);
  depths = filled(1.0);
  position = vec2(tile.pixel) + 0.5;
  for (int index = 0; index < passCount; index++) {
    int pass = tile.record + 2 + index * passWords;
    call = words[pass + callPart];
    ivec2 list = listOf(tile, words[pass + listPart]);
    for (int at = list.x; at < list.y; at++) {
      uint fault = drawTriangle(index, pass, words[at], tile.pixel);
      if (fault == 0u) continue;
      reportFault(uint(words[pass + faultPart]) + fault);
      return;
    }
  }
  storeBytes(tile, uvec4(vec4(mean(reds), mean(greens), mean(blues), mean(alphas)) * 255.0 + 0.5));
  checkLoops();
}
