canvas: {width: 40, height: 20, fps: 2, duration: 1s}
params: {gap: {default: 4, range: [0, 8], doc: The space between them.}, tint: {type: color, default: teal}}
state: {shown: true}
timeline: [{at: 0.5s, set: {shown: false}, animation: {linear: 1s}}]
audio: tick.wav
body:
  hstack:
    spacing: gap
    children:
      - {color: tint, modifiers: [{frame: {width: 10}}, {tag: bar}]}
      - {circle: orange, if: shown, modifiers: [{tag: dot}]}
