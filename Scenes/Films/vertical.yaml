# A vertical explainer with word-by-word captions. One angle drives the Moon, its orbit, its name and the day.
flipbook: 1
canvas: {width: 360, height: 640, scale: 3, duration: 18s, background: "#05060f", colorScheme: dark}
params:
  sunlight: "#ffd479"
  names: [New moon, Waxing crescent, First quarter, Waxing gibbous, Full moon, Waning gibbous, Last quarter, Waning crescent]
state: {lap: 0.13, explained: false}
timeline:
  - {at: 0s, set: {lap: 0.25}, animation: {easeOut: 3s}}
  - {at: 2.9s, set: {explained: true}, animation: {smooth: 0.9s}}
  - {at: 6.4s, set: {lap: 0.5}, animation: {easeInOut: 4.6s}}
  - {at: 11.2s, set: {lap: 1.13}, animation: {timingCurve: {points: [0.1, 0, 0.9, 1], duration: 6.6s}}}
components:
  # Seen from above, with the Sun to the right.
  globe:
    params: {day: {type: color}, side: 20}
    body:
      circle: {fill: {linearGradient: {stops: [[day.opacity(0.2), 0.44], [day, 0.56]], start: leading, end: trailing}}}
      modifiers: [{frame: {width: side, height: side}}, {background: {content: black, in: circle}}]
body:
  let:
    angle: animated(lap) * 2 * pi
    # New, full and the two quarters have their names for only a day or so.
    quarters: animated(lap) * 4 + 0.12
    phase: (2 * floor(quarters) + (0 if fract(quarters) < 0.24 else 1)) % 8
  zstack:
    - linearGradient: ["#05060f", "#0d1333", "#23204f"]
    - forEach:
        in: range(90)
        view:
          circle: {fill: white, diameter: "0.7 + 1.3 * pow(random(index + 300), 3)"}
          modifiers:
            - opacity: 0.15 + 0.7 * noise(time * 0.8 + index * 7)
            - position: {x: 360 * random(index), y: 640 * random(index + 100)}
    - vstack:
        spacing: 20
        children:
          - vstack:
              spacing: 2
              children:
                - text: DAY ${floor(fract(animated(lap)) * 29.5)}
                  modifiers: [{font: {size: 13, weight: semibold}}, monospacedDigit, {tracking: 2}, {foregroundStyle: sunlight}]
                - text: ${names[phase]}
                  modifiers: [{font: {size: 26, weight: semibold, design: serif}}]
          - circle: {fill: {shader: {shader: Moon.metal, args: {size: size, phase: angle}}}}
            modifiers:
              - frame: {width: 190 if explained else 280, height: 190 if explained else 280}
              - shadow: {radius: 26, color: "rgb(0.7, 0.75, 1, 0.25 - 0.2 * cos(angle))"}
          - if: explained
            zstack:
              - circle: {stroke: {style: white.opacity(0.35), dash: [0, 5], lineWidth: 1.5, lineCap: round}}
                modifiers: [{frame: {width: 116, height: 116}}]
              - globe: {day: "#4aa8ff", side: 34}
              - globe: {day: white, side: 15}
                modifiers: [{offset: {x: 58 * cos(angle), y: -58 * sin(angle)}}]
              - circle: {fill: sunlight, diameter: 70}
                modifiers: [{shadow: {radius: 22, color: orange}}, {offset: {x: 185}}]
            modifiers: [{frame: {height: 140}}, {transition: [blurFade, {offset: {y: 40}}]}]
      modifiers: [{padding: {bottom: 70}}]
    - zstack:
        - captions: {file: moon.vtt, highlight: sunlight, maxWords: 4, animation: {snappy: 0.25s}}
          modifiers: [{transition: {asymmetric: {insertion: {scale: 0.85}, removal: identity}}}]
      modifiers: [{font: {size: 27, weight: heavy}}, {frame: {width: 310}}, {position: {x: 180, y: 535}}]
