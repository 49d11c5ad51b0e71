// Blend modes, numbered as `BlendMode` lists them.
const int multiplyMode = 1, screenMode = 2, overlayMode = 3, darkenMode = 4, lightenMode = 5, dodgeMode = 6;
const int burnMode = 7, softLightMode = 8, hardLightMode = 9, differenceMode = 10, exclusionMode = 11, hueMode = 12;
const int saturationMode = 13, colorMode = 14, luminosityMode = 15, sourceAtopMode = 16, destinationOverMode = 17;
const int destinationOutMode = 18, plusDarkerMode = 19, plusLighterMode = 20;

vec3 straight(vec4 color) { return clamp(color.rgb / max(color.a, 1e-9), 0.0, 1.0); }
vec3 screen(vec3 source, vec3 backdrop) { return source + backdrop - source * backdrop; }

vec3 hardLight(vec3 source, vec3 backdrop) {
  return mix(2.0 * source * backdrop, screen(2.0 * source - 1.0, backdrop), greaterThan(source, vec3(0.5)));
}

// A backdrop within half a level of black counts as black, or dither and rounding would be blown up to white.
vec3 dodge(vec3 source, vec3 backdrop) {
  return mix(min(backdrop / max(1.0 - source, 1e-9), 1.0), vec3(0), lessThan(backdrop, vec3(0.5 / 255.0)));
}

vec3 softLight(vec3 source, vec3 backdrop) {
  vec3 dark = ((16.0 * backdrop - 12.0) * backdrop + 4.0) * backdrop, strength = 2.0 * source - 1.0;
  vec3 lifted = mix(dark, sqrt(backdrop), greaterThan(backdrop, vec3(0.25)));
  return backdrop + strength * mix(backdrop - backdrop * backdrop, lifted - backdrop, greaterThan(strength, vec3(0)));
}

float leastOf(vec3 color) { return min(min(color.r, color.g), color.b); }
float greatestOf(vec3 color) { return max(max(color.r, color.g), color.b); }
float saturation(vec3 color) { return greatestOf(color) - leastOf(color); }
float luminosity(vec3 color) { return dot(color, vec3(0.3, 0.59, 0.11)); }

vec3 withSaturation(vec3 color, float wanted) {
  return (color - leastOf(color)) * (wanted / max(saturation(color), 1e-9));
}

// A colour that leaves the gamut is drawn toward grey until it fits.
vec3 withLuminosity(vec3 color, float wanted) {
  float own = luminosity(color);
  float below = wanted / max(own - leastOf(color), 1e-9), above = (1.0 - wanted) / max(greatestOf(color) - own, 1e-9);
  return wanted + (color - own) * clamp(min(below, above), 0.0, 1.0);
}

vec3 blendedColor(int mode, vec3 source, vec3 backdrop) {
  if (mode == multiplyMode) return source * backdrop;
  if (mode == screenMode) return screen(source, backdrop);
  if (mode == overlayMode) return hardLight(backdrop, source);
  if (mode == darkenMode) return min(source, backdrop);
  if (mode == lightenMode) return max(source, backdrop);
  if (mode == dodgeMode) return dodge(source, backdrop);
  if (mode == burnMode) return 1.0 - dodge(1.0 - source, 1.0 - backdrop);
  if (mode == softLightMode) return softLight(source, backdrop);
  if (mode == hardLightMode) return hardLight(source, backdrop);
  if (mode == differenceMode) return abs(source - backdrop);
  if (mode == exclusionMode) return screen(source, backdrop) - source * backdrop;
  vec3 hue = mode == hueMode || mode == colorMode ? source : backdrop;
  if (mode <= saturationMode) hue = withSaturation(hue, saturation(mode == hueMode ? backdrop : source));
  return withLuminosity(hue, luminosity(mode == luminosityMode ? source : backdrop));
}

// Both colours are first rounded as the processor holds them: some modes blow the least difference up.
vec4 blended(int mode, vec4 color, vec4 below) {
  color = unpackDeep(packDeep(color));
  below = unpackDeep(packDeep(below));
  if (greatest(color) == 0.0) return below;
  if (mode < multiplyMode) return over(color, below);
  float own = mode == sourceAtopMode ? below.a : mode == destinationOutMode ? 0.0 : 1.0 - below.a;
  float other = mode == destinationOverMode ? 1.0 : 1.0 - color.a;
  vec4 sum = mode >= plusDarkerMode ? color + below : color * own + below * other;
  if (mode == plusDarkerMode) sum.rgb -= max(sum.a - 1.0, 0.0);
  if (mode <= luminosityMode) sum += vec4(blendedColor(mode, straight(color), straight(below)), 1) * color.a * below.a;
  return clamp(sum, 0.0, 1.0);
}
