// Filters along one axis, and may keep only every second, fourth or eighth pixel. Glass gets its finish here.
void main() {
  Tile tile = findTile();
  if (!holds(tile.target, tile.pixel)) return;
  Surface source = surfaceAt(words[tile.record]);
  ivec2 axis = ivec2At(tile.record + 1);
  ivec2 first = (tile.pixel << axis * words[tile.record + 3]) + axis * words[tile.record + 4];
  int frost = words[tile.record + 5], count = words[tile.record + 6], weights = tile.record + 7;
  vec4 sum = vec4(0);
  for (int tap = 0; tap < count; tap++) sum += nearestPixel(source, first + axis * tap) * floatAt(weights + tap);
  store(tile, frost == 0 ? sum : over(colorAt(frost), filtered(sum, frost + 2)));
}
