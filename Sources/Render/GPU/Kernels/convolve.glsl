// The stages of a blur, in the processor's integer arithmetic. A shader that divides by a faint alpha shows any
// difference in rounding at full strength. Glass gets its finish here.

// Weights four pixels 1, 3, 3, 1, as `SeparableFilter.halved` does.
ivec4 halved(ivec4 a, ivec4 b, ivec4 c, ivec4 d) {
  ivec4 inner = b + product(c - b, 16384), outer = d + product(a - d, 16384);
  return inner + product(outer - inner, 8192);
}

ivec4 column(Surface source, int x, int y, bool halves) {
  if (!halves) return nearestLevels(source, ivec2(x, y));
  return halved(
    nearestLevels(source, ivec2(x, 2 * y - 1)), nearestLevels(source, ivec2(x, 2 * y)),
    nearestLevels(source, ivec2(x, 2 * y + 1)), nearestLevels(source, ivec2(x, 2 * y + 2)));
}

// With weights it convolves along `axes`, and without any it halves along them.
void main() {
  Tile tile = findTile();
  if (!holds(tile.target, tile.pixel)) return;
  Surface source = surfaceAt(words[tile.record]);
  ivec2 axes = ivec2At(tile.record + 1), first = tile.pixel + axes * words[tile.record + 3];
  int frost = words[tile.record + 4], count = words[tile.record + 5], weights = tile.record + 6;
  int x = tile.pixel.x, y = tile.pixel.y;
  bool down = axes.y != 0;
  ivec4 sum = ivec4(0);
  if (count > 0) {
    for (int tap = 0; tap < count; tap++) sum += product(nearestLevels(source, first + axes * tap), words[weights + tap]);
  } else if (axes.x == 0) {
    sum = column(source, x, y, down);
  } else {
    sum = halved(
      column(source, 2 * x - 1, y, down), column(source, 2 * x, y, down), column(source, 2 * x + 1, y, down),
      column(source, 2 * x + 2, y, down));
  }
  vec4 color = vec4(sum) * (1.0 / 16384.0);
  store(tile, frost == 0 ? color : over(colorAt(frost), filtered(color, frost + 2)));
}
