// Arithmetic on premultiplied colours.
float greatest(vec4 color) { return max(max(max(color.r, color.g), max(color.b, color.a)), 0.0); }

// A shader's colour may exceed its alpha, and then it adds light.
vec4 over(vec4 color, vec4 below) { return min(color + below * (1.0 - color.a), 2.0); }

// The matrix is three rows. Scaling the constant and the clamp by alpha saves dividing by it.
vec4 filtered(vec4 color, int matrix) {
  vec3 mixed = vec3(dot(color, vec4At(matrix)), dot(color, vec4At(matrix + 4)), dot(color, vec4At(matrix + 8)));
  return clamp(vec4(min(mixed, color.a), color.a), 0.0, 1.0);
}

const int noDither = 0, ditherOnOpaque = 1, ditherOnClear = 2;

int spreadBits(int bits) { return (bits & 1) << 4 | (bits & 2) << 1 | (bits & 4) >> 2; }

// The processor's pattern, level for level.
vec4 dithered(vec4 color, ivec2 pixel, int dither) {
  if (dither == noDither) return color;
  int rank = spreadBits(pixel.x ^ pixel.y) << 1 | spreadBits(pixel.y);
  float noise = float(((2 * rank - 63) * 15600 + 16384) >> 15) / 16384.0;
  bool isFree = dither == ditherOnOpaque || color.a > 16383.5 / 16384.0;
  vec3 room = max(isFree ? color.aaa : min(color.rgb, color.a - color.rgb), 0.0);
  return vec4(color.rgb + clamp(vec3(noise), -room, room), color.a);
}

// The share of a pixel that a shader's result takes: content may cover more of it than the shaded area does.
float rimShare(float covered, vec4 content) { return min(max(covered, greatest(content)), 1.0); }

// The content as it would be if the pixel were wholly covered.
vec4 rimFilled(vec4 content, float share) { return share > 0.0 && share < 1.0 ? content / share : content; }
