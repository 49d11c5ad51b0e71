// A soft wipe from the bottom left corner.
uniform float softness; // = 0.1

vec4 transition(vec2 uv) {
  float front = progress * (1.0 + softness);
  float old = smoothstep(front - softness, front, (uv.x + uv.y) / 2.0);
  return mix(getToColor(uv), getFromColor(uv), old);
}
