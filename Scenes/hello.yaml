# The picture in the README.
canvas: {width: 760, height: 200, duration: 4s, fps: 25, background: "#0a0a12"}
state: {shown: true}
timeline:
  - {at: 0.6s, set: {shown: false}, animation: {linear: 1.9s}}
  - {at: 2.5s, set: {shown: true}, animation: {easeOut: 1.2s}}
body:
  text: flipbook
  if: shown
  modifiers:
    - font: {size: 110, weight: bold}
    - foregroundStyle: {linearGradient: [yellow, pink]}
    - transition: {asymmetric: {insertion: textAppear, removal: vanish}}
