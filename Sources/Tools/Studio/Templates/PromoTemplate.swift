extension Template {
  static let promoScene: String = #"""
    canvas: {width: 960, height: 540, scale: 2, fps: 60, background: "#101426", colorScheme: dark}
    params:
      name: Your app
      accent: {type: color, default: "#ffd166"}
    components:
      card:
        params: {points: 0}
        body:
          text: ${format(points, ',')} points
          modifiers:
            - font: {size: 54, weight: bold}
            - contentTransition: numericText      # the digits that change roll
            - padding: 36
            - background: {content: indigo, in: {roundedRectangle: 28}}
            - tag: card                           # magicMove carries it from slide to slide
    body:
      sequence:
        - duration: 5s
          state: {points: 800, aim: card}
          timeline:
            - {at: 0.6s, set: {aim: button}, animation: {easeInOut: 0.8s}}
            - forEach: {in: [1.8s, 2.6s], at: item, set: {points: points + 100}, animation: snappy}
          view:
            - vstack:
                spacing: 40
                children:
                  - card: {points: points}
                  - text: Collect
                    modifiers:
                      - font: {size: 28, weight: semibold}
                      - foregroundStyle: black
                      - padding: {horizontal: 56, vertical: 18}
                      - background: {content: accent, in: capsule}
                      - tag: button
            - cursor: {at: "${aim}", tap: points, anchor: [0.85, 0.6]}
            - if: points >= 1000
              emitter:
                particle: {forEach: {in: [pink, yellow, mint], view: {color: item, modifiers: [{frame: {width: 12, height: 7}}]}}}
                count: 200
                speed: 900
                gravity: 400
                drag: 2
                spin: 360
                tumble: 720
        - duration: 3s
          transition: magicMove
          view:
            hstack:
              spacing: 40
              children:
                # - {lottie: {file: logo.json, resizable: true}, modifiers: [{frame: {width: 100}}]}
                - {text: "${name}", modifiers: [{font: {size: 64, weight: heavy}}]}
                - card: {points: 1000}
    """#
}
