# What needs a library or a program that is loaded only when it is used.
params: {title: Installed}
canvas: {width: 480, height: 320, duration: 2f}
audio: {file: music.opus, name: music}
body:
  grid:
    columns: 3
    children:
      - code: {text: "let title = '${title}'", language: js}
      - math: '\sqrt{2}'
      - diagram: {nodes: [a, b], edges: [[a, b]]}
      - markdown: "**Bold**"
      - map: {focus: Peru}
      - chart: {marks: [{bar: {y: [1, 2]}}]}
      - lottie: tick.json
      - image: logo.svg
      - waveform: music
