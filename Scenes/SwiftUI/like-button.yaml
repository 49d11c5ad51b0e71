# A heart that fills, bounces and throws confetti when it is tapped.
canvas: {width: 400, height: 300, scale: 2, fps: 60, duration: 3.5s}
state: {liked: false}
timeline: [{at: 0.6s, set: {liked: true}, animation: {snappy: 0.35s}}]
body:
  - emitter:
      particle:
        forEach:
          in: [pink, orange, yellow, purple, teal]
          view: {roundedRectangle: {cornerRadius: 1.5, fill: item}, modifiers: [{frame: {width: 10, height: 6}}]}
      count: 90
      start: 0.65s
      lifetime: 1.8s
      speed: 620
      drag: 3.5
      gravity: 200
      spin: 500
      tumble: 900
  - symbol: ${'heart.fill' if liked else 'heart'}
    modifiers:
      - font: {size: 80}
      - foregroundStyle: (pink if liked else systemGray).gradient
      - symbolEffect: {effect: bounce, value: liked}
      - tag: heart
  - cursor: {at: heart, tap: liked, kind: touch, anchor: [0.7, 0.6], length: 40}
    show: {until: 1.2s}
