# A row that opens into a page. Views with one tag carry over from slide to slide.
canvas: {width: 400, height: 300, scale: 2, fps: 60}
components:
  cover:
    body:
      roundedRectangle: {cornerRadius: 18, fill: {linearGradient: [orange, pink]}}
      modifiers: [{tag: cover}]
body:
  sequence:
    transition: magicMove
    animation: {smooth: 0.7s}
    slides:
      - duration: 1.5s
        view:
          hstack:
            spacing: 16
            children:
              - {cover: {}, modifiers: [{frame: {width: 72, height: 72}}]}
              - {text: Night Drive, modifiers: [{font: {size: 20, weight: bold}}, {tag: title}]}
              - spacer
              - {symbol: chevron.right, modifiers: [{foregroundStyle: secondary}]}
          modifiers: [{padding: 32}]
      - duration: 3s
        view:
          vstack:
            alignment: leading
            children:
              - cover
              - {text: Night Drive, modifiers: [{font: {size: 36, weight: bold}}, {tag: title}]}
              - {text: Twelve tracks for the long way home, modifiers: [{foregroundStyle: secondary}]}
          modifiers: [{padding: 24}]
