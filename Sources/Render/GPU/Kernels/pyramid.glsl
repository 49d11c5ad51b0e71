// Lays the levels of a texture out as a `Pyramid`. The record is their count, and for each a surface and its origin.
void main() {
  Tile tile = findTile();
  uvec4 bytes = uvec4(0);
  for (int index = 0; index < words[tile.record]; index++) {
    int at = tile.record + 1 + 3 * index;
    Surface level = surfaceAt(words[at]);
    ivec2 place = tile.pixel - ivec2At(at + 1);
    if (any(lessThan(place, ivec2(-1))) || any(greaterThan(place, level.size))) continue;
    bytes = bytesIn(level, (place + level.size) % level.size);
  }
  storeBytes(tile, bytes);
}
