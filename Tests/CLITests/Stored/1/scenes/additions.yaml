# The elements that 0.2.0 added, each as the reference showed it.
flipbook: 1
canvas: {width: 96, height: 64, fps: 5}
body:
  sequence:
    - duration: 0.4s
      view:
        - hstack:
            spacing: 50
            children:
              - {circle: teal, modifiers: [{frame: {width: 40}}, {tag: a}]}
              - arrow: {from: a, to: b, bend: 0.2, label: next}
              - {roundedRectangle: {cornerRadius: 8, fill: orange}, modifiers: [{frame: {width: 40, height: 40}}, {tag: b}]}
    - duration: 0.4s
      view:
        - chart:
            data: [{day: Mon, sales: 4, goal: 5}, {day: Tue, sales: 7, goal: 6}, {day: Wed, sales: 5, goal: 8}]
            marks: [{bar: {x: item.day, y: item.sales, values: false}}, {point: {x: item.day, y: item.goal, style: orange}}]
    - duration: 0.4s
      view:
        - code: {text: "def area(r):\n    return 3.14 * r * r", language: python, window: true, title: area.py}
    - duration: 0.4s
      view:
        - zstack: [{text: Pay now, modifiers: [padding, {background: {content: yellow, in: capsule}}, {tag: pay}]}, {cursor: {at: pay, anchor: [0.8, 0.7]}}]
    - duration: 0.4s
      view:
        - diagram: {nodes: [Read, Check, Draw], edges: [[Read, Check], [Read, Draw]], spacing: [12, 24]}
    - duration: 0.4s
      view:
        - emitter:
            particle: {forEach: {in: [pink, orange, teal, indigo], view: {color: item, modifiers: [{frame: {width: 7, height: 4}}]}}}
            count: 150
            origin: bottom
            spread: 70
            speed: 420
            gravity: 220
            drag: 2
            spin: 360
            tumble: 720
    - duration: 0.4s
      view:
        - flow: {spacing: 6, children: {forEach: {in: [Swift, YAML, Metal, video, frames, motion], view: {text: '${item}', modifiers: [{padding: 6}, {background: {content: yellow, in: capsule}}]}}}}
    - duration: 0.4s
      view:
        - geometryReader: {color: teal, modifiers: [{frame: {width: proxy.width / 3, height: proxy.height / 2}}]}
    - duration: 0.4s
      view:
        - gradient: blue
    - duration: 0.4s
      view:
        - zstack: [{text: Look here, modifiers: [{font: title}, {tag: words}]}, {highlight: {around: words, kind: circle}}]
    - duration: 0.4s
      view:
        - {label: {title: Saved, symbol: star.fill}, modifiers: [{font: title}]}
    - duration: 0.4s
      view:
        - {lottie: {file: tick.json, resizable: true, colors: {disc: indigo}}, modifiers: [scaledToFit]}
    - duration: 0.4s
      view:
        - map: {fill: "orange if item.continent == 'Africa' else gray", routes: [{from: Brazil, to: India}]}
    - duration: 0.4s
      view:
        - markdown: "**Today**\n- *Pythagoras*\n- $a^2 + b^2 = c^2$"
    - duration: 0.4s
      view:
        - {math: 'x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}', modifiers: [{font: {size: 24}}]}
    - duration: 0.4s
      view:
        - phaseAnimator:
            phases: [{side: 40, tint: teal}, {side: 100, tint: orange}]
            animation: {bouncy: 0.5s}
            view: {circle: phase.tint, modifiers: [{frame: {width: phase.side}}]}
    - duration: 0.4s
      view:
        - table: {rows: [{Fruit: Figs, Price: 12.5}, {Fruit: Limes, Price: 3}], columns: [Fruit, {field: Price, format: .2f}]}
    - duration: 0.4s
      view:
        - {textOnPath: {text: Round and round, at: 0.75}, modifiers: [{padding: 14}]}
    - duration: 0.4s
      view:
        - viewThatFits: [{text: A title that is far too long to fit on this small canvas}, {text: A short title}]
    - duration: 0.4s
      view:
        - waveform: {levels: [0.2, 0.5, 0.9, 0.6, 0.7, 0.3, 0.4, 0.1]}
    - duration: 0.4s
      view:
        vstack:
          alignment: leading
          children: [{text: Before}, {text: after, modifiers: [{alignmentGuide: {guide: leading, at: trailing}}]}]
    - duration: 0.4s
      state: {target: ""}
      timeline: [{at: 0.2s, set: {target: dot}, animation: {easeInOut: 0.8s}}]
      view:
        hstack: [{text: Find the dot}, {circle: orange, modifiers: [{frame: {width: 12}}, {tag: dot}]}]
        modifiers: [{camera: {focus: "${target}", padding: 30}}]
    - duration: 0.4s
      view:
        text: Day 11
        modifiers:
          - chromaKey: {color: teal, tolerance: 0.3}
    - duration: 0.4s
      view:
        text: Day 11
        modifiers:
          - colorLookup: warm.cube
    - duration: 0.4s
      state: {score: 189}
      timeline: [{at: 0.2s, set: {score: 214}, animation: {easeInOut: 0.6s}}]
      view: {text: "${score}", modifiers: [{font: {size: 56, weight: bold}}, {contentTransition: numericText}]}
    - duration: 0.4s
      view:
        text: Day 11
        modifiers:
          - language: zh-Hant
    - duration: 0.4s
      view:
        text: Day 11
        modifiers:
          - strikethrough: true
    - duration: 0.4s
      view: {symbol: bell.fill, modifiers: [{font: {size: 64}}, {foregroundStyle: orange}, {symbolEffect: wiggle}]}
    - duration: 0.4s
      view:
        text: Day 11
        modifiers:
          - underline: true
    - {duration: 0.4s, view: {circle: {fill: {gradient: blue}}}}
    - {duration: 0.4s, view: {text: a}, transition: magicMove}
