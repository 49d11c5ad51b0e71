// Lays a tile's particles in order. Each is a `Sprite`, which takes a pixel back to a place in its cell.
void main() {
  Tile tile = findTile();
  ivec2 list = listOf(tile, words[tile.record]);
  Surface picture = surfaceAt(words[tile.record + 1]);
  vec2 perX = vec2At(tile.record + 2), perY = vec2At(tile.record + 4), corner = vec2At(tile.record + 6);
  vec2 center = vec2(tile.pixel) + 0.5;
  vec4 color = vec4(0);
  for (int at = list.x; at < list.y; at++) {
    int sprite = words[at];
    if (any(lessThan(tile.pixel, ivec2At(sprite + 12))) || any(greaterThanEqual(tile.pixel, ivec2At(sprite + 14)))) {
      continue;
    }
    vec2 low = vec2At(sprite), high = vec2At(sprite + 2);
    // Rounded as on the processor, so that a hard edge takes the same pixels.
    precise vec2 place = center.x * vec2At(sprite + 6) + (center.y * vec2At(sprite + 8) + vec2At(sprite + 4));
    float sharpness = floatAt(sprite + 11);
    vec2 inside = sharpness > 0.0
      ? clamp((place - low) * sharpness, -0.5, 0.5) - clamp((place - high) * sharpness, -0.5, 0.5)
      : vec2(greaterThanEqual(place, low)) * vec2(lessThan(place, high));
    float share = inside.x * inside.y * floatAt(sprite + 10) * (1.0 / 16384.0);
    vec2 nearest = clamp(place, low, high);
    if (share > 0.0) color = over(bilinear(picture, nearest.x * perX + nearest.y * perY + corner) * share, color);
  }
  store(tile, color);
  checkLoops();
}
