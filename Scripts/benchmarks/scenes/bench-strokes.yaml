# 1,000 stroked curves, each drifting and turning.
canvas: {width: 1920, height: 1080, fps: 30, duration: 2s, background: black}
body:
  forEach:
    in: range(1000)
    view:
      path:
        data: M0 40 C40 -40 80 120 120 40
        stroke: {style: teal, lineWidth: 3, lineCap: round}
      modifiers:
        - frame: {width: 120, height: 80}
        - rotationEffect: time * 40 + index * 13
        - position:
            x: 60 + index % 40 * 45 + time * 11
            y: 60 + floor(index / 40) * 40
