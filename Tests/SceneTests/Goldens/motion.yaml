# Matched views, keyed moves, counters, cross-fades and interpolated values, turned back halfway at 1.7 s.
canvas: {width: 450, height: 350, duration: 3}
state: {on: false, rows: [a, b, c, d], n: 0, sz: 14}
body:
  vstack:
   alignment: leading
   children:
    - hstack:
      - zstack: [{text: Hero, modifiers: [{foregroundStyle: white},{frame: {maxWidth: infinity, maxHeight: infinity}}, {background: {content: pink, in: {roundedRectangle: 8}}}, {matchedGeometry: h}, {frame: {width: 60, height: 30}}]}]
        if: not on
      - spacer
      - text: Hero big
        if: on
        modifiers: [{foregroundStyle: white},{frame: {maxWidth: infinity, maxHeight: infinity}}, {background: {content: blue, in: {roundedRectangle: 20}}}, {matchedGeometry: h}, {frame: {width: 140, height: 70}}]
      modifiers: [{frame: {height: 70}}]
    - hstack:
      - {circle: orange, if: not on, modifiers: [{frame: {width: 20, height: 20}}, {matchedGeometry: k}]}
      - spacer
      - {circle: orange, if: on, modifiers: [{frame: {width: 50, height: 50}}, {matchedGeometry: k}]}
      modifiers: [{frame: {height: 50}}]
    - hstack:
      - forEach: {in: rows, key: item, view: {text: '${item}', modifiers: [{padding: 10}, {background: yellow}, {transition: scale}]}}
    - hstack:
      - text: 'Count ${round(animated(n))}'
      - text: "${'A longer label' if on else 'Short'}"
        modifiers: [{padding: 6}, {background: {content: mint, in: capsule}}]
      - {text: Size, modifiers: [{font: {size: sz}}]}
      - {symbol: "${'heart.fill' if on else 'star'}"}
    - hstack:
      - {rectangle: {fill: "red if on else blue"}}
      - {rectangle: {fill: {linearGradient: ["red if on else blue", green]}}}
      - {circle: {stroke: {style: teal, lineWidth: 6 if on else 1, lineCap: round}, trim: [0, 1 if on else 0]}}
      - {text: ID, id: n, modifiers: [{transition: {push: bottom}}]}
      - {text: [{text: span, foregroundStyle: "red if on else blue"}]}
      - {color: green, modifiers: [{rotation3DEffect: {angle: 60 if on else 0, axis: y}}]}
      - {color: purple, modifiers: [{scaleEffect: {initial: 1, trigger: on, keyframes: [{cubic: {to: 0.3, duration: 0.5}}, {spring: {to: 1}}]}}]}
      modifiers: [{frame: {height: 40}}]
    - zstack:
      - circle: red
      - {circle: yellow, if: on, modifiers: [{frame: {width: 16, height: 16}}]}
      modifiers: [{frame: {width: 36, height: 36}}, geometryGroup, {offset: {x: 200 if on else 0}}]
  modifiers: [padding]
timeline:
  - {at: 0.1, set: {on: true, rows: [d, a, e, c], n: 1000, sz: 30}, animation: {linear: 1}}
  - {at: 1.2, set: {on: false, rows: [a, b, c, d], n: 0, sz: 14}, animation: {linear: 1}}
  - {at: 1.7, set: {on: true, rows: [d, a, e, c], n: 1000, sz: 30}, animation: {linear: 1}}
