// Shades a mesh gradient's quads, each of four vertices: a point and a colour. Later ones hide earlier ones.

// Neighbours compute a shared edge alike, so they leave no gap.
float crossing(vec2 upper, vec2 lower, float y) {
  precise float x = (y - upper.y) * ((lower.x - upper.x) / (lower.y - upper.y)) + upper.x;
  return x;
}

void order(inout vec2 upper, inout vec2 lower) {
  vec2 first = upper;
  if (lower.y < upper.y) {
    upper = lower;
    lower = first;
  }
}

bool isInside(vec2 center, vec2 a, vec2 b, vec2 c) {
  order(a, b);
  order(b, c);
  order(a, b);
  if (center.y < a.y || center.y >= c.y) return false;
  bool isUpper = center.y < b.y;
  float side = crossing(isUpper ? a : b, isUpper ? b : c, center.y), whole = crossing(a, c, center.y);
  return center.x >= min(side, whole) && center.x < max(side, whole);
}

float cross2(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

vec4 shaded(vec2 center, ivec3 corners) {
  vec2 origin = vec2At(corners.x), toQ = vec2At(corners.y) - origin, toR = vec2At(corners.z) - origin;
  vec2 shares = vec2(cross2(center - origin, toR), cross2(toQ, center - origin)) / cross2(toQ, toR);
  vec4 base = vec4At(corners.x + 2);
  vec4 color = base + (vec4At(corners.y + 2) - base) * shares.x + (vec4At(corners.z + 2) - base) * shares.y;
  return clamp(color / 16384.0, 0.0, 1.0);
}

void main() {
  Tile tile = findTile();
  ivec2 list = listOf(tile, tile.record);
  vec2 center = vec2(tile.pixel) + 0.5;
  ivec3 top = ivec3(0);
  for (int at = list.x; at < list.y; at++) {
    ivec4 quad = ivec4(ivec2At(words[at]), ivec2At(words[at] + 2));
    vec2 first = vec2At(quad.x), third = vec2At(quad.z);
    if (isInside(center, first, vec2At(quad.y), third)) top = quad.xyz;
    if (isInside(center, first, third, vec2At(quad.w))) top = quad.xzw;
  }
  store(tile, top.x == 0 ? vec4(0) : shaded(center, top));
  checkLoops();
}
