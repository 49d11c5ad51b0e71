# A promo for an invented savings app: a cursor taps, numbers roll, a card grows into a page, and confetti flies.
flipbook: 1
canvas: {width: 960, height: 540, scale: 2, fps: 60, background: "#082b24", colorScheme: dark, loudness: -16, duration: 21s}
audio: {file: Media/music.opus, loop: true, fadeOut: 2s}
params:
  lime: {type: color, default: "#b8f261"}
  ink: {type: color, default: "#082b24"}
  goals:
    - {name: New bike, symbol: bicycle, saved: 420, goal: 900, tint: "#ffd27a"}
    - {name: Lisbon, symbol: airplane, saved: 1150, goal: 1400, tint: "#b8f261"}
    - {name: Rainy day, symbol: umbrella.fill, saved: 310, goal: 2000, tint: "#a8dcff"}
components:
  goalCard:
    params: {goal: {type: record}, saved: {type: number}, tall: false}
    body:
      vstack:
        alignment: leading
        spacing: 8
        children:
          - label: {title: "${goal.name}", symbol: "${goal.symbol}"}
            modifiers: [{font: {size: 17, weight: semibold}}]
          - text: €${format(saved, ',')}
            modifiers:
              - font: {size: 26, weight: bold}
              - contentTransition: numericText
              - scaleEffect: {scale: 2 if tall else 1, anchor: leading}
              - padding: {vertical: 16 if tall else 0}
          - capsule: {fill: ink.opacity(0.15)}
            modifiers:
              - overlay: {content: {color: ink, modifiers: [{scaleEffect: {x: saved / goal.goal, anchor: leading}}]}}
              - frame: {height: 7}
              - clipShape: capsule
      modifiers:
        - foregroundStyle: ink
        - padding: {horizontal: 16, vertical: 36 if tall else 14}
        - background: {content: goal.tint, in: {roundedRectangle: 20}}
        - tag: ${goal.name}
  page:
    params: {words: {type: string}, screen: {type: view}}
    body:
      hstack:
        spacing: 70
        children:
          - text: ${words}
            modifiers:
              - font: {size: 62, weight: heavy}
              - tracking: -2
              - contentTransition: tokens
              - textRenderer: {by: word, start: 0.5s, modifiers: [{offset: {y: 24 * (1 - progress)}}, {opacity: progress}]}
              - frame: {width: 400, alignment: leading}
          - vstack: {spacing: 12, children: [{capsule: {fill: black}, modifiers: [{frame: {width: 70, height: 20}}]}, {slot: screen}]}
            modifiers:
              - foregroundStyle: ink
              - padding: 14
              - frame: {width: 250, height: 480, alignment: top}
              - background: {roundedRectangle: {cornerRadius: 42, fill: "#f6f7f1", stroke: {style: black, lineWidth: 8}}}
  brand:
    params: {line: {type: string}}
    body:
      vstack:
        spacing: 22
        children:
          - hstack:
              spacing: 24
              children:
                - lottie: {file: Media/logo.json, resizable: true}
                  modifiers: [{frame: {width: 140, height: 140}}]
                - text: Sprout
                  show: {at: 0.8s, animation: {smooth: 0.8s}, keepSpace: true}
                  modifiers: [{font: {size: 104, weight: heavy}}, {tracking: -4}, {transition: textAppear}]
          - text: ${line}
            show: {at: 1.4s, animation: smooth, keepSpace: true}
            modifiers: [{font: {size: 30, weight: medium}}, {foregroundStyle: lime}]
body:
  sequence:
    - {duration: 4s, view: {brand: Small change grows.}}

    - duration: 4.5s
      transition: {push: bottom}
      state: {aim: New bike, taps: 0}
      timeline:
        - {at: 2.6s, set: {aim: Lisbon}, animation: {easeInOut: 0.8s}}
        - {at: 4s, set: {taps: 1}}
      view:
        - page:
            words: Give every goal its own pot.
            screen:
              - {text: Your pots, modifiers: [{font: {size: 24, weight: bold}}, {frame: {maxWidth: infinity, alignment: leading}}]}
              - forEach:
                  in: goals
                  view:
                    goalCard: {goal: item, saved: item.saved}
                    show: {at: 0.5s + index * 0.15s, animation: bouncy, keepSpace: true}
                    modifiers: [{transition: [opacity, {offset: {y: 30}}]}]
        - cursor: {at: "${aim}", tap: taps, anchor: [0.75, 0.45]}
          show: {at: 1.8s}

    - duration: 8s
      transition: magicMove
      animation: {smooth: 0.7s}
      state: {saved: 1150}
      timeline:
        - forEach: {in: [2s, 2.7s, 3.3s, 3.8s, 4.3s], at: item, set: {saved: saved + 50}, animation: snappy}
      view:
        let: {done: "saved >= goals[1].goal"}
        zstack:
          - page:
              words: "${'A little at a time gets you there.' if done else 'Add a little at a time.'}"
              screen:
                - goalCard: {goal: "goals[1]", saved: saved, tall: true}
                - text: "${'Goal reached' if done else '€' + format(goals[1].goal - saved, ',') + ' to go'}"
                  modifiers: [{font: {size: 22, weight: semibold}}, {contentTransition: numericText}, {frame: {maxHeight: infinity}}]
                - text: "${'Book the trip' if done else 'Add €50'}"
                  modifiers:
                    - font: {size: 19, weight: semibold}
                    - foregroundStyle: white
                    - frame: {maxWidth: infinity, height: 54}
                    - background: {content: ink, in: capsule}
                    - tag: add
                    - padding: {bottom: 10}
          - cursor: {at: add, tap: saved, anchor: [0.82, 0.55]}
            show: {at: 1.1s, until: 5s}
          - if: done
            emitter:
              particle: {forEach: {in: ["#b8f261", "#ffd27a", "#a8dcff", "#ff8fa3"], view: {color: item, modifiers: [{frame: {width: 12, height: 7}}]}}}
              count: 320
              origin: [0.75, 1]
              direction: -105
              spread: 70
              speed: 1500
              gravity: 420
              drag: 2.2
              lifetime: 3.5s
              spin: 360
              tumble: 720
            modifiers: [{transition: identity}]

    - {duration: 4.5s, transition: {push: bottom}, view: {brand: Start your first pot today.}}
