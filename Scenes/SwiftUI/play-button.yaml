# Play turns into pause, and its round button into a square one.
canvas: {width: 400, height: 300, scale: 2, fps: 60, duration: 3.5s}
state: {playing: false}
timeline:
  - {at: 0.6s, set: {playing: true}, animation: {easeInOut: 0.6s}}
  - {at: 2.2s, set: {playing: false}, animation: {easeInOut: 0.6s}}
body:
  zstack:
    - roundedRectangle: {cornerRadius: 36, fill: orange.gradient}
      if: playing
      else: {circle: indigo.gradient}
    - path:
        data: ${'M7 6 H11 V18 H7 Z M13 6 H17 V18 H13 Z' if playing else 'M9 6 L18.5 12 L9 18 Z'}
        viewBox: [0, 0, 24, 24]
        fill: white
  modifiers: [{contentTransition: interpolate}, {frame: {width: 160, height: 160}}]
