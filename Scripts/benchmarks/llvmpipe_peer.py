"""A fragment shader compiled and run by Mesa's llvmpipe on one thread.

Only the draw is timed: not the compile, and not reading the frame back.
"""

import os
import time

import moderngl  # type: ignore[import-not-found, import-untyped, unused-ignore]
import numpy as np
import photo
from flipbook import FPS, HEIGHT, WIDTH, Pixels

WHOLE_FRAME = """
#version 330
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }
"""

# Scenes/Clouds.metal with the arguments of bench-noise.yaml. The source colour is a uniform, which spares a texture.
CLOUDS = """
#version 330
uniform float seconds;
uniform vec4 color = vec4(175, 82, 222, 255) / 255.0;
uniform vec4 tint = vec4(255, 149, 0, 255) / 255.0;
uniform float cell = 48.0;
out vec4 result;

float corner(ivec2 at) {
  uint h = uint(at.x) * 1597334677u + uint(at.y) * 3812015801u;
  h = (h ^ (h >> 16)) * 2246822519u;
  return float((h ^ (h >> 13)) >> 8) / 16777216.0;
}

float valueNoise(vec2 p) {
  ivec2 at = ivec2(floor(p));
  vec2 w = smoothstep(0.0, 1.0, fract(p));
  return mix(mix(corner(at), corner(at + ivec2(1, 0)), w.x),
             mix(corner(at + ivec2(0, 1)), corner(at + ivec2(1, 1)), w.x), w.y);
}

void main() {
  vec2 p = gl_FragCoord.xy / cell;
  float drift = seconds * 0.7;
  float n = 0.65 * valueNoise(p + drift) + 0.35 * valueNoise(p * 2.7 - drift);
  result = mix(color, tint, smoothstep(0.4, 0.6, n)) * smoothstep(0.2, 0.25, n);
}
"""

# The built-in `ripple` with the arguments of bench-ripple.yaml. The photo is a texture already, and the sampler holds
# its edges.
RIPPLE = """
#version 330
uniform float seconds;
uniform sampler2D layer;
uniform vec2 box = vec2(1920, 1080);
uniform float amplitude = 12.0, frequency = 15.0, decay = 0.5, speed = 1200.0;
out vec4 result;

void main() {
  vec2 spoke = gl_FragCoord.xy - box / 2.0;
  float reach = max(length(spoke), 1e-4);
  float age = max(0.0, 1.0 + seconds - reach / speed);
  float push = amplitude * sin(frequency * age) * exp(-decay * age);
  vec4 seen = texture(layer, (gl_FragCoord.xy + spoke * (push / reach)) / box);
  result = vec4(min(seen.rgb * (1.0 + clamp(push / 50.0, -0.4, 0.4)), seen.a), seen.a);
}
"""


class LlvmpipePeer:
    name = "llvmpipe"

    def __init__(self, fragment_shader: str) -> None:
        os.environ.update(LIBGL_ALWAYS_SOFTWARE="1", LP_NUM_THREADS="1", EGL_PLATFORM="surfaceless")
        self.context = moderngl.create_context(standalone=True, backend="egl")  # type: ignore[arg-type, unused-ignore]
        if "llvmpipe" not in (renderer := self.context.info["GL_RENDERER"]):
            raise RuntimeError(f"EGL gave {renderer}, not llvmpipe")
        self.program = self.context.program(vertex_shader=WHOLE_FRAME, fragment_shader=fragment_shader)
        self.triangle = self.context.vertex_array(self.program, [])
        self.target = self.context.framebuffer([self.context.renderbuffer((WIDTH, HEIGHT))])
        self.target.use()

    def render(self, frames: range) -> float:
        start = time.process_time()
        for frame in frames:
            self.program["seconds"] = frame / FPS
            self.triangle.render(vertices=3)
            self.context.finish()
        return time.process_time() - start

    def picture(self, frame: int) -> Pixels:
        self.render(range(frame, frame + 1))
        return np.frombuffer(self.target.read(components=4), np.uint8).reshape(HEIGHT, WIDTH, 4)


def clouds() -> LlvmpipePeer:
    return LlvmpipePeer(CLOUDS)


def ripple() -> LlvmpipePeer:
    peer = LlvmpipePeer(RIPPLE)
    left, top = (photo.SIDE - WIDTH) // 2, (photo.SIDE - HEIGHT) // 2
    layer = peer.context.texture((WIDTH, HEIGHT), 4, photo.pixels()[top : top + HEIGHT, left : left + WIDTH].tobytes())
    layer.repeat_x = layer.repeat_y = False
    layer.use()
    return peer
