# A gauge that fills with water. The wave is a path that reads its own size and loops over its points.
canvas: {width: 400, height: 300, scale: 2, fps: 60, duration: 4s}
state: {level: 0.15}
timeline: [{at: 0.5s, set: {level: 0.72}, animation: {smooth: 1.6s}}]
body:
  zstack:
    - color: systemGray6
    - forEach:
        in: [{tint: cyan, speed: -2.2}, {tint: blue, speed: 3}]
        as: wave
        view:
          path:
            fill: wave.tint.gradient
            segments:
              - move: [0, size.height]
              - forEach:
                  in: range(49)
                  line:
                    x: size.width * item / 48
                    y: size.height * (1 - level) + 7 * sin(item / 6 + time * wave.speed)
              - line: size
              - close: true
  modifiers:
    - frame: {width: 200, height: 200}
    - clipShape: circle
    - overlay: {circle: {stroke: {style: blue, lineWidth: 5}, diameter: 218}}
