// Carries out a tile's commands. Each is a record, which starts with its `Command` and a number, and a coverage.
const int colorCommand = 0, gradientCommand = 1, textureCommand = 2, layerCommand = 3, lightCommand = 4;
const int saveCommand = 5, beginCommand = 6, keepCommand = 7, maskCommand = 8, blendCommand = 9, filterCommand = 10;
const int rimCommand = 11;

// `knownCommands` has a bit for each that this kernel is compiled for.
bool knows(int command) { return (knownCommands >> command & 1) != 0; }

// What lies behind each open group. Those nested deeper than this are kept in the heap.
const int stackDepth = 8;
vec4 stack[stackDepth];

int spilled(Tile tile, int depth) {
  int start = words[tile.record + 1] >> 1, tiles = words[tile.record + 2];
  return start + ((depth - stackDepth) * tiles + tile.index) * 256 + int(gl_LocalInvocationIndex);
}

void save(Tile tile, int depth, vec4 color) {
  if (depth < stackDepth) stack[depth] = color; else heapPairs[spilled(tile, depth)] = packDeep(color);
}

vec4 saved(Tile tile, int depth) {
  if (depth < stackDepth) return stack[depth];
  return unpackDeep(heapPairs[spilled(tile, depth)]);
}

vec4 ink(int command, int record, ivec2 pixel) {
  if (knows(gradientCommand) && command == gradientCommand) return gradientInk(record, pixel);
  if (knows(textureCommand) && command == textureCommand) return textureInk(record, pixel);
  if (knows(layerCommand) && command >= layerCommand) return layerInk(record, pixel);
  return colorAt(record);
}

void main() {
  Tile tile = findTile();
  ivec2 list = listOf(tile, words[tile.record]);
  vec4 color = vec4(0);
  for (int at = list.x; at < list.y; at += 2) {
    int record = words[at], command = words[record], number = words[record + 1];
    float covered = coverage(words[at + 1]);
    if (!knows(saveCommand) || command <= lightCommand) {
      if (covered > 0.0) color = over(ink(command, record + 2, tile.pixel) * (covered * intBitsToFloat(number)), color);
      if (command == lightCommand) color = min(color, 1.0);
    } else if (command <= beginCommand) {
      save(tile, number, color);
      if (command == beginCommand) color = vec4(0);
    } else if (command == rimCommand) {
      color = rimFilled(color, rimShare(covered, color));
    } else {
      vec4 below = saved(tile, number);
      if (command == keepCommand) color = mix(below, color, covered * floatAt(record + 2));
      else if (command == maskCommand) color = mix(saved(tile, number - 1), below, color.a);
      else if (knows(blendCommand) && command == blendCommand) color = blended(words[record + 2], color, below);
      else color = over(filtered(color, record + 2), below);
    }
  }
  store(tile, color);
  checkLoops();
}
