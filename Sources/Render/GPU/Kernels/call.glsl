// What a user's function reads. `main` sets these before it calls the function.
int call;
Surface layer;
vec4 source;
vec2 position;

// The parts of a call's record.
const int argumentsPart = 0, imagesPart = 1, destinationPart = 2, layerSizePart = 3, progressPart = 5, ratioPart = 6;
const int stepsPart = 7, positionPart = 11, layerMapsPart = 23;

const int pointUnits = 0, normalizedUnits = 1, pixelUnits = 2;
const int zeroAddress = 0, edgeAddress = 1, repeatAddress = 2, mirrorAddress = 3;

double doubleAt(int at) { return packDouble2x32(uvec2(ivec2At(at))); }

// In doubles, as on the processor: a hash of the position tells the least difference.
vec2 positionOf(ivec2 pixel) {
  dvec2 center = dvec2(pixel) + 0.5;
  int at = call + positionPart;
  precise double x = doubleAt(at) * center.x + (doubleAt(at + 2) * center.y + doubleAt(at + 4));
  precise double y = doubleAt(at + 6) * center.x + (doubleAt(at + 8) * center.y + doubleAt(at + 10));
  return vec2(x, y);
}

// The list is a count and a surface for each, and then an empty one.
Surface imageAt(int index) {
  int list = words[call + imagesPart];
  return surfaceAt(words[list + 1 + min(index, words[list])]);
}

// NaN gives `low`.
vec2 confined(vec2 value, vec2 low, vec2 high) { return min(mix(low, value, greaterThan(value, low)), high); }

vec2 folded(vec2 unit, int address) {
  if (address == repeatAddress) return unit - floor(unit);
  return address == mirrorAddress ? abs(unit - 2.0 * floor(unit * 0.5 + 0.5)) : unit;
}

vec4 blendCorners(vec4 a, vec4 b, vec4 c, vec4 d, vec2 share) {
  share = roundEven(share * 16384.0) * (1.0 / 16384.0);
  vec4 upper = a + (b - a) * share.x, lower = c + (d - c) * share.x;
  return upper + (lower - upper) * share.y;
}

// The map is a `LayerMap` for the sampler's units.
vec4 sampleLayer(Surface picture, vec2 point, int units, int address, bool isLinear) {
  int map = call + layerMapsPart + 10 * units;
  vec2 extent = vec2At(map), margin = vec2At(map + 2);
  if (address >= repeatAddress) point = folded(point / extent, address) * extent;
  if (address != zeroAddress) point = confined(point, margin, extent - margin);
  vec3 toColumn = vec3At(map + 4), toRow = vec3At(map + 7);
  precise vec2 place =
    point.x * vec2(toColumn.x, toRow.x) + point.y * vec2(toColumn.y, toRow.y) + vec2(toColumn.z, toRow.z);
  place = confined(place, vec2(picture.origin - 1), vec2(picture.origin + picture.size));
  if (!isLinear) return load(picture, ivec2(floor(place + 0.5)));
  ivec2 corner = ivec2(floor(place));
  return blendCorners(
    load(picture, corner), load(picture, corner + ivec2(1, 0)), load(picture, corner + ivec2(0, 1)),
    load(picture, corner + 1), place - floor(place));
}

vec4 imagePixel(Surface image, ivec2 place, int address) {
  if (address == repeatAddress) {
    place += image.size * (ivec2(lessThan(place, ivec2(0))) - ivec2(greaterThanEqual(place, image.size)));
  }
  bool isClear = image.size.x == 0 || address == zeroAddress && !holds(image, place);
  return isClear ? vec4(0) : vec4(bytesIn(image, place)) / 255.0;
}

vec4 sampleImage(Surface image, vec2 point, int units, int address, bool isLinear) {
  vec2 size = vec2(image.size);
  precise vec2 scaled = units == normalizedUnits
    ? folded(point, address) * size : address >= repeatAddress ? folded(point / size, address) * size : point;
  vec2 place = confined(scaled - 0.5, vec2(-1), size);
  if (!isLinear) return imagePixel(image, ivec2(floor(place + 0.5)), address);
  ivec2 corner = ivec2(floor(place));
  return blendCorners(
    imagePixel(image, corner, address), imagePixel(image, corner + ivec2(1, 0), address),
    imagePixel(image, corner + ivec2(0, 1), address), imagePixel(image, corner + 1, address), place - floor(place));
}
