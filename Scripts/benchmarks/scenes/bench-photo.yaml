# A photo that covers the frame at every angle, turning. The benchmark makes photo.png.
canvas: {width: 1920, height: 1080, fps: 30, duration: 4s, background: black}
body:
  image: photo.png
  modifiers:
    - rotationEffect: 5 + time * 20
