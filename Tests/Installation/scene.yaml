# Text, a symbol and a built-in shader: all that an installed flipbook must find without its sources.
canvas: {width: 240, height: 80, fps: 4, duration: 1s, background: indigo}
params: {title: Installed}
body:
  hstack:
    - symbol: star.fill
    - text: ${title}
  modifiers:
    - font: {size: 32, weight: bold}
    - foregroundStyle: white
    - ripple: {origin: [20, 20]}
