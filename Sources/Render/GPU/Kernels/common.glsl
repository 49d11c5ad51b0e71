// What every kernel starts with. A work group is one tile of one pass, and a thread is one pixel.
layout(local_size_x = 16, local_size_y = 16) in;

// All that was encoded for the frame. A record is the index of its first word.
layout(std430, binding = 0) restrict readonly buffer Words { int words[]; };
// All pixels, after the frame's status.
layout(std430, binding = 1) buffer Heap { uint heap[]; };
layout(std430, binding = 1) buffer HeapPairs { uvec2 heapPairs[]; };
// The table of passes, how many they are, the first tile of this dispatch, and 2.
layout(location = 0) uniform ivec4 batch;

const int faultWord = 1, cutShortWord = 2;
// Premultiplied in 16 bits, where 16,384 is 1; premultiplied in bytes; straight in bytes.
const int deepFormat = 0, byteFormat = 1, frameFormat = 2;

float floatAt(int at) { return intBitsToFloat(words[at]); }
ivec2 ivec2At(int at) { return ivec2(words[at], words[at + 1]); }
vec2 vec2At(int at) { return intBitsToFloat(ivec2At(at)); }
vec3 vec3At(int at) { return vec3(vec2At(at), floatAt(at + 2)); }
vec4 vec4At(int at) { return vec4(vec2At(at), vec2At(at + 2)); }

ivec4 unpackLevels(uvec2 pair) {
  ivec2 bits = ivec2(pair);
  return ivec4(bits.x << 16 >> 16, bits.x >> 16, bits.y << 16 >> 16, bits.y >> 16);
}

vec4 unpackDeep(uvec2 pair) { return vec4(unpackLevels(pair)) * (1.0 / 16384.0); }

// As `Lanes.product`: a weight of 32,768 is 1.
ivec4 product(ivec4 levels, int weight) { return (levels * weight + 16384) >> 15; }

ivec4 deepLevels(vec4 color) { return clamp(ivec4(roundEven(color * 16384.0)), -32768, 32767); }

uvec2 packDeep(vec4 color) {
  uvec4 levels = uvec4(deepLevels(color)) & 0xFFFFu;
  return levels.xz | levels.yw << 16;
}

vec4 colorAt(int at) { return unpackDeep(uvec2(ivec2At(at))); }
uvec4 unpackBytes(uint bits) { return uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 0xFFu; }
uint packBytes(uvec4 bytes) { return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24; }

struct Surface {
  int address;
  ivec2 origin;
  ivec2 size;
};

Surface surfaceAt(int at) { return Surface(words[at], ivec2At(at + 1), ivec2At(at + 3)); }
bool holds(Surface surface, ivec2 pixel) { return all(lessThan(uvec2(pixel - surface.origin), uvec2(surface.size))); }

// These two count from the surface's top left pixel, and carry its edges on.
int indexIn(Surface surface, ivec2 place) {
  place = max(min(place, surface.size - 1), 0);
  return place.y * surface.size.x + place.x;
}

uvec4 bytesIn(Surface surface, ivec2 place) { return unpackBytes(heap[surface.address + indexIn(surface, place)]); }

ivec4 nearestLevels(Surface surface, ivec2 pixel) {
  return unpackLevels(heapPairs[(surface.address >> 1) + indexIn(surface, pixel - surface.origin)]);
}

vec4 nearestPixel(Surface surface, ivec2 pixel) { return vec4(nearestLevels(surface, pixel)) * (1.0 / 16384.0); }

// Beyond the surface all is clear.
vec4 load(Surface surface, ivec2 pixel) { return holds(surface, pixel) ? nearestPixel(surface, pixel) : vec4(0); }

// Reads a surface of bytes, in which the top left pixel has its centre at (0.5, 0.5).
vec4 bilinear(Surface surface, vec2 point) {
  vec2 place = clamp(point - 0.5, vec2(0), vec2(surface.size - 1)), share = fract(place);
  ivec2 corner = ivec2(place);
  vec4 a = vec4(bytesIn(surface, corner)), b = vec4(bytesIn(surface, corner + ivec2(1, 0)));
  vec4 c = vec4(bytesIn(surface, corner + ivec2(0, 1))), d = vec4(bytesIn(surface, corner + 1));
  vec4 upper = a + (b - a) * share.x, lower = c + (d - c) * share.x;
  return (upper + (lower - upper) * share.y) * (1.0 / 255.0);
}

struct Tile {
  // The pass's own parameters.
  int record;
  // Among the tiles of its pass, row by row.
  int index;
  ivec2 pixel;
  Surface target;
  int format;
};

// A pass is three words of the table: its first tile, its target and its record.
Tile findTile() {
  int tile = batch.z + int(gl_WorkGroupID.x), low = 0, high = batch.y;
  while (high - low > 1) {
    int middle = (low + high) >> 1;
    if (words[batch.x + 3 * middle] <= tile) low = middle; else high = middle;
  }
  int pass = batch.x + 3 * low, index = tile - words[pass];
  Surface target = surfaceAt(words[pass + 1]);
  ivec2 first = target.origin >> 4;
  int across = ((target.origin.x + target.size.x + 15) >> 4) - first.x, row = index / across;
  ivec2 pixel = (first + ivec2(index - row * across, row)) * 16 + ivec2(gl_LocalInvocationID.xy);
  return Tile(words[pass + 2], index, pixel, target, words[words[pass + 1] + 5]);
}

// Where the tile's list starts and ends, by a table of where each starts.
ivec2 listOf(Tile tile, int table) { return ivec2At(table + tile.index); }

void storeBytes(Tile tile, uvec4 bytes) {
  if (!holds(tile.target, tile.pixel)) return;
  heap[tile.target.address + indexIn(tile.target, tile.pixel - tile.target.origin)] = packBytes(bytes);
}

void store(Tile tile, vec4 color) {
  if (tile.format == deepFormat) {
    if (!holds(tile.target, tile.pixel)) return;
    heapPairs[(tile.target.address >> 1) + indexIn(tile.target, tile.pixel - tile.target.origin)] = packDeep(color);
    return;
  }
  ivec4 levels = deepLevels(color);
  if (tile.format == frameFormat && levels.a != 16384) {
    // A pixel whose alpha rounds to no level at all is black.
    levels.rgb = levels.a > 32 ? deepLevels(vec4(levels) / float(levels.a)).rgb : ivec3(0);
  }
  storeBytes(tile, uvec4(clamp((levels * 510 + 16384) >> 15, 0, 255)));
}

void reportFault(uint code) { atomicMax(heap[faultWord], code); }

// After 65,535 turns in all, llvmpipe ends each loop after its first, and says nothing.
void checkLoops() {
  int turns = 0;
  while (turns < batch.w) turns++;
  if (turns < 2) heap[cutShortWord] = 1u;
}
