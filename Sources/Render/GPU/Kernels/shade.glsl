// Runs a user's function, `shade`, on each pixel of a shaded area. Encoder+Shaders.swift writes the record.
void main() {
  // The frame is spoiled, and each further pixel might take as long to fail.
  if (heap[faultWord] != 0u) return;
  Tile tile = findTile();
  if (!holds(tile.target, tile.pixel)) return;
  int at = tile.record;
  vec4 content = load(surfaceAt(words[at + 1]), tile.pixel);
  float share = rimShare(coverage(words[words[at] + tile.index]), content);
  vec4 color = vec4(0);
  if (share > 0.0) {
    call = words[at + 4];
    // Only the rim reads a layer whose own rim is filled. The inside must find the content's true, soft edge.
    layer = surfaceAt(words[share < 1.0 ? at + 3 : at + 2]);
    source = unpackDeep(packDeep(rimFilled(content, share)));
    position = positionOf(tile.pixel);
    float results[4];
    uint fault = shade(results);
    if (fault != 0u) reportFault(uint(words[at + 5]) + fault);
    color = vec4(results[0], results[1], results[2], results[3]);
    color = dithered(mix(vec4(0), min(color, 1.0), greaterThan(color, vec4(0))) * share, tile.pixel, words[at + 6]);
  }
  store(tile, color);
  checkLoops();
}
