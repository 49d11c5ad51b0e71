# Chips that wrap onto new rows, and make way when one is added or grows.
canvas: {width: 400, height: 300, scale: 2, fps: 60, duration: 4s}
state: {topics: [Design, Swift, Motion, Typography, Sound, Maps], chosen: ""}
timeline:
  - {at: 0.8s, set: {chosen: Swift}, animation: snappy}
  - {at: 2s, set: {topics: [Design, Colour, Swift, Motion, Typography, Sound, Maps]}, animation: bouncy}
body:
  flow:
    spacing: 10
    children:
      forEach:
        in: topics
        key: item
        view:
          hstack:
            spacing: 6
            children: [{symbol: checkmark, if: item == chosen, modifiers: [{transition: [scale, opacity]}]}, {text: "${item}"}]
          modifiers:
            - font: title3
            - foregroundStyle: white if item == chosen else primary
            - padding: {horizontal: 16, vertical: 9}
            - background: {content: indigo if item == chosen else systemGray5, in: capsule}
            - geometryGroup
            - transition: [scale, opacity]
  modifiers: [{frame: {width: 350, alignment: leading}}]
