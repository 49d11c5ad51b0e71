# Words that circle a breathing star.
canvas: {width: 400, height: 300, scale: 2, fps: 60, duration: 4s, background: "#fff6e5"}
body:
  zstack:
    - circle: "#1d1d3a"
    - textOnPath: {text: MADE FRESH DAILY · SINCE THIS MORNING ·, at: 0.75 + time / 16}
      modifiers: [{font: {size: 21, weight: semibold, design: monospaced}}, {tracking: 1.25}, {foregroundStyle: white}, {padding: 32}]
    - symbol: star.fill
      modifiers: [{font: {size: 84}}, {foregroundStyle: yellow.gradient}, {symbolEffect: {effect: breathe, speed: 0.5}}]
  modifiers: [{frame: {width: 240, height: 240}}]
