// The next level of a texture. An odd last row or column is paired with itself.
void main() {
  Tile tile = findTile();
  Surface source = surfaceAt(tile.record);
  ivec2 corner = tile.pixel * 2;
  uvec4 upper = bytesIn(source, corner) + bytesIn(source, corner + ivec2(1, 0));
  uvec4 lower = bytesIn(source, corner + ivec2(0, 1)) + bytesIn(source, corner + 1);
  storeBytes(tile, (upper + lower + 2u) >> 2);
}
