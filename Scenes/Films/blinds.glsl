// Slats that open one after another, in the form of a gl-transition.
uniform float slats; // = 8.0

vec4 transition(vec2 uv) {
  float open = clamp(2.0 * progress - floor(uv.x * slats) / slats, 0.0, 1.0);
  return mix(getFromColor(uv), getToColor(uv), clamp((open - fract(uv.x * slats)) * 40.0 + open, 0.0, 1.0));
}
