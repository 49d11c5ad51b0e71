# Benchmark: a user's shader that marches up to 100 steps a ray, with shadows and one reflection, on every pixel.
flipbook: 1
canvas: {width: 1920, height: 1080, fps: 30, duration: 4s, background: black}
body:
  color: black
  modifiers:
    - colorEffect:
        shader: March.metal
        args: {size: [1920, 1080], phase: time * pi / 2}
