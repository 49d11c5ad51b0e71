// The exact share of this thread's pixel that a shape covers. Lengths are in 1/2,048 pixel from the tile's corner.
// The record is a header, the winding left of the tile (for each row, or for all), and the edges' pieces in the tile.
const int wholeCoverage = 0;

// The mean share of a pixel that lies right of a line between two places, measured in pixels from its left side.
float shareRightOf(float from, float to) {
  float left = min(from, to), right = max(from, to);
  float entry = clamp(left, 0.0, 1.0), exit = clamp(right, 0.0, 1.0), inside = 1.0 - 0.5 * (entry + exit);
  return right - left < 1e-4 ? inside : (max(min(right, 0.0) - left, 0.0) + (exit - entry) * inside) / (right - left);
}

float coverage(int record) {
  if (record == wholeCoverage) return 1.0;
  ivec2 corner = ivec2(gl_LocalInvocationID.xy) * 2048;
  int header = words[record];
  bool hasRows = (header & 1) != 0, isEvenOdd = (header & 2) != 0;
  int area = words[record + 1 + (hasRows ? int(gl_LocalInvocationID.y) : 0)] * 8;
  int first = record + (hasRows ? 17 : 2), end = first + (header >> 2) * 2;
  for (int at = first; at < end; at += 2) {
    int heights = words[at];
    ivec2 ys = (ivec2(heights, heights >> 16) & 0xFFFF) - corner.y, cut = clamp(ys, 0, 2048);
    if (cut.x == cut.y) continue;
    int places = words[at + 1];
    vec2 xs = vec2((ivec2(places, places >> 16) & 0xFFFF) - corner.x) * (1.0 / 2048.0);
    vec2 ends = xs.x + vec2(cut - ys.x) * ((xs.y - xs.x) / float(ys.y - ys.x));
    area += int(roundEven(float((cut.y - cut.x) * 8) * shareRightOf(ends.x, ends.y)));
  }
  return float(isEvenOdd ? 16384 - abs((area & 32767) - 16384) : min(abs(area), 16384)) * (1.0 / 16384.0);
}
