/// What motion designers do on purpose, on a canvas of 480 × 270 for 4 s.
let soundScenes: [String: String] = [
  "carousel": """
  state: {page: 0}
  timeline: [{at: 1.2s, set: {page: 1}}, {at: 2.6s, set: {page: 2}}]
  body:
    hstack:
      spacing: 10
      children:
        - forEach:
            in: [Harbour lights, Orchard walk, Dune camping]
            view:
              text: ${item}
              modifiers: [{font: title}, {frame: {width: 220, height: 140}}, {background: mint}, {cornerRadius: 16}]
    modifiers: [{offset: {x: 230 - 230 * page}}]
  """,
  "ticker": """
  body:
    hstack:
      spacing: 30
      children: [{forEach: {in: range(9), view: {text: 'Markets close higher on day ${index}'}}}]
    modifiers: [fixedSize, {offset: {x: -70 * time}}, {frame: {width: 400}}, clipped]
  """,
  "credits": """
  body:
    vstack: {spacing: 18, children: [{forEach: {in: range(24), view: {text: 'Second unit camera, reel ${index}'}}}]}
    modifiers: [fixedSize, {offset: {y: 400 - 60 * time}}]
  """,
  "typewriter": """
  body:
    hstack:
      spacing: 0
      children:
        - forEach:
            in: split('Every frame is a function of time')
            view: {text: '${item} ', show: {at: index * 0.2s, animation: none}}
        - {color: black, modifiers: [{frame: {width: 2, height: 20}}, {opacity: floor(time * 4) % 2}]}
  """,
  "lines rising from behind a clip": """
  body:
    vstack:
      - forEach:
          in: [Design once, Render anywhere]
          view:
            text: ${item}
            modifiers:
              - font: {size: 44, weight: bold}
              - offset: {y: {initial: 40, start: 0.6s + index * 0.3s, keyframes: [{spring: {to: 0}}]}}
              - clipped
  """,
  "staggered glyphs": """
  body:
    text: Meet Tidepool
    modifiers:
      - font: {size: 56, weight: bold}
      - textRenderer:
          start: 0.6s
          totalDuration: 2s
          modifiers: [{offset: {y: 200 * (1 - progress)}}, {scaleEffect: progress}, {opacity: progress}]
  """,
  "odometer": """
  state: {digit: 0}
  timeline: [{at: 1s, set: {digit: 7}, animation: {smooth: 1s}}]
  body:
    vstack: {spacing: 0, children: [{forEach: {in: range(10), view: {text: '${index}', modifiers: [{frame: {height: 60}}]}}}]}
    modifiers: [{font: {size: 48}}, fixedSize, {offset: {y: 270 - 60 * digit}}, {frame: {height: 60}}, clipped]
  """,
  "dialog over a list": """
  body:
    zstack:
      - vstack: [{forEach: {in: range(6), view: {text: 'Message number ${index}'}}}]
      - {color: black.opacity(0.6), show: {at: 1.5s}}
      - text: Delete them all?
        show: {at: 1.5s, animation: bouncy}
        modifiers: [{padding: 30}, {background: {content: {material: thick}, in: capsule}}, {transition: scale}]
  """,
  "karaoke": """
  body:
    hstack:
      - forEach:
          in: [Sing, it, loud]
          view: {text: '${item}', modifiers: [{opacity: "remap(time, 0.8 + index, 1 + index, 0.25, 1)"}]}
    modifiers: [{font: largeTitle}]
  """,
  "fade from and to black": """
  body:
    zstack:
      - text: The end
      - {color: black, modifiers: [{opacity: "remap(time, 0, 1, 1, 0) + remap(time, 2.5, 3.5, 0, 1)"}]}
  """,
  "flipping card": """
  state: {turn: 0}
  timeline: [{at: 1.5s, set: {turn: 180}, animation: {easeInOut: 1s}}]
  body:
    zstack:
      - {text: Question, modifiers: [{opacity: 1 if animated(turn) < 90 else 0}]}
      - {text: Answer, modifiers: [{scaleEffect: [-1, 1]}, {opacity: 0 if animated(turn) < 90 else 1}]}
    modifiers: [{padding: 50}, {background: yellow}, {rotation3DEffect: {angle: turn, axis: [0, 1, 0]}}]
  """,
  "gradient through letters": """
  body:
    linearGradient: [indigo, purple]
    modifiers: [{mask: {text: Aurora, modifiers: [{font: {size: 90}}, {foregroundStyle: white}]}}]
  """,
  "a ball passing behind a title": """
  body:
    zstack:
      - {circle: black, modifiers: [{frame: {width: 90}}, {offset: {x: 500 * (time - 2)}}]}
      - text: Bounce
  """,
  "slides": """
  body:
    sequence:
      transition: {push: trailing}
      slides:
        - {duration: 1.3s, view: {text: First light}}
        - duration: 1.3s
          view: {text: High noon, modifiers: [{foregroundStyle: white}, {frame: {maxWidth: infinity, maxHeight: infinity}}, {background: indigo}]}
        - duration: 1.4s
          transition: iris
          view: {zstack: [{color: mint}, {text: Dusk, show: {at: 0.3s}, modifiers: [{transition: textAppear}]}]}
  """,
  "confetti": """
  body:
    zstack:
      - forEach:
          in: range(60)
          view:
            circle: red
            modifiers: [{frame: {width: 14}}, {position: ["480 * random(index)", "(300 * random(index + 99) + 260 * time) % 300"]}]
      - {text: You won, modifiers: [{font: {size: 50}}, {rotationEffect: 6 * sin(time * 5)}]}
  """,
]
