# Digits that roll up as a price rises, and down as it falls.
canvas: {width: 400, height: 300, scale: 2, fps: 60, duration: 4.5s, background: systemBackground, colorScheme: dark}
state: {price: 987.5, change: 0}
timeline:
  - {at: 0.6s, set: {price: 1024.5, change: 3.7}, animation: {snappy: 0.5s}}
  - {at: 2.4s, set: {price: 1019.25, change: -0.5}, animation: {snappy: 0.5s}}
body:
  vstack:
    spacing: 4
    children:
      - text: ${'$'}${format(price, ',.2f')}
        modifiers: [{font: {size: 60, weight: bold, design: rounded}}, monospacedDigit]
      - label: {title: "${format(abs(change), '.1f')}% today", symbol: "${'arrow.down' if change < 0 else 'arrow.up'}"}
        modifiers: [{font: title3}, {foregroundStyle: red if change < 0 else green}]
  modifiers: [{contentTransition: numericText}]
