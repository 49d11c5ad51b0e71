# A personalised card: a name comes into focus over a gradient.
components:
  plate:
    params: {name: Name, role: Role}
    body:
      zstack:
        - linearGradient: [indigo, teal]
        - show: {at: 0.2s, until: 2.4s, animation: {smooth: 0.5s}}
          vstack:
            - {text: "${name}", modifiers: [{font: {size: 140, weight: bold}}]}
            - {text: "${role}", modifiers: [{font: {size: 64}}]}
          modifiers: [{foregroundStyle: white}, {transition: blurFade}]
