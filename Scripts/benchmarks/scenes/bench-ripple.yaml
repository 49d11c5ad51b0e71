# The built-in ripple over a whole frame. It dies away slowly, so that no frame repeats.
canvas: {width: 1920, height: 1080, fps: 30, duration: 4s, background: black}
body:
  image: photo.png
  modifiers:
    - frame: {width: 1920, height: 1080}
    - clipped
    - ripple: {time: 1 + time, decay: 0.5}
