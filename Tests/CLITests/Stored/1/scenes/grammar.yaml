flipbook: 1
canvas:
  {width: 40, height: 24, scale: 1, fps: 4, duration: 2s, background: clear, colorScheme: dark,
   motionBlur: {shutterAngle: 90, samples: 2}}
import: [parts.yaml]
fonts: [/usr/share/fonts/truetype/quicksand/Quicksand-Bold.ttf]
lintIgnore: [unused-param]
audio: [{file: ../tick.wav, at: 0.1s, trim: [0s, 2ms], volume: 0.5, fadeIn: 1ms, fadeOut: 1ms, loop: false}]
params:
  amount: {type: number, default: 50%, range: [0, 1], doc: How much.}
  pause: {type: time, default: 600ms}
  turn: {type: angle, default: 0.25turn}
  isOn: {type: bool, default: true}
  title: {type: string, default: a b}
  tint: {type: color, default: "#ff000080"}
  place: {type: point, default: [1, 2]}
  numbers: {type: list, default: [3, 1, 2]}
  person: {type: record, default: {name: a}}
  side: {options: [left, right], default: left}
  table: {file: rows.csv}
  records: {file: rows.json}
  cues: {file: speech.srt}
state: {step: 0}
timeline:
  - {at: 1f, set: {step: 1}, animation: settle}
  - {after: 0.2, set: {step: step + 1}}
  - forEach: {in: [3, 4], as: value, indexAs: number, at: 1 + number / 4, set: {step: value}, animation: none}
body:
  zstack:
    - card: {content: {text: "${person.name} $${ ${table[0].name}"}}
      if: step >= 1 and not reduceMotion or side == 'right'
      else: {color: tint}
      id: step
      modifiers: [{transition: [rise, tilt]}]
    - circle: "hsb(0.5, 1, 1)"
      show: {at: 0.3s, until: 1.5s, animation: easeIn, keepSpace: true}
      let: {swing: sin(turn) * cos(pi) + tan(0.5rad)}
      modifiers:
        - offset: {x: "swing + size.width - bounds[2] + geometry.minX / canvas.width"}
        - rotationEffect: asin(1) + acos(1)
        - rotationEffect: atan2(1, 2)
        - offset:
            y:
              initial: 0
              start: 0.1s
              repeat: true
              keyframes:
                - linear: {to: 2, duration: 0.3s, curve: easeOut}
                - cubic: {to: 4, duration: 0.3s, startVelocity: 0, endVelocity: 0}
                - spring: {to: 0, duration: 0.3s, spring: {duration: 0.4s, bounce: 0.4}, startVelocity: 1}
                - move: {to: 0}
        - scaleEffect: {scale: {initial: 1, trigger: step, keyframes: [{linear: {to: 2, duration: 0.2s}}]}}
    - text: >-
        ${abs(-1) + sign(2) + floor(1.5) + ceil(1.5) + fract(1.5) + round(1.25, 1) + sqrt(4) + pow(2, 3) + exp(0)}
        ${log(1) + hypot(3, 4) + clamp(2, 0, 1) + smoothstep(0, 1, amount) + random(1) + noise(time) + 7 % 4}
        ${mix(0, 1, amount) + remap(1, 0, 2, 0, 4) + min(1, 2) + max(numbers) + count(records) + sum(range(3))}
        ${join(reverse(sort(slice(numbers, 0, 2))), '-')} ${format(animated(step), '.1f')} ${decimals(1.5)}
        ${upper(split(title)[0])} ${lower(title)} ${[row.value for row in table if row.value != 1]} ${2 in numbers}
        ${sceneTime + duration + frame + canvas.height}
      modifiers: [{foregroundStyle: "opacity(rgb(1, 0.5, 0), 0.5)"}, {font: {family: Quicksand}}]
    - sequence:
        outgoing: opacity
        slides:
          - view: {color: "white.opacity(level)"}
            duration: 0.5s
            transition: opacity
            outgoing: scale
            animation: linear
            state: {level: 0}
            timeline: [{at: 0.1s, set: {level: 1}}]
            audio: [../tick.wav]
          - forEach: {in: [teal, orange], as: shade, indexAs: number, duration: 0.5s, view: {color: shade}}
