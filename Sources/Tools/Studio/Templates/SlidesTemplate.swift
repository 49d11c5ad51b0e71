extension Template {
  static let slidesScene: String = """
    canvas:                     # without a duration, it lasts as long as its slides
      width: 960                # in points, which is what every length below is in
      height: 540
      scale: 2                  # pixels per point, so the video is 1920 x 1080

    # Change these here, or for one render with --set title=Hello
    params:
      title: The year in review
      paper: {type: color, default: "#f6f2ea"}     # quote a hex colour, or YAML reads it as a comment
      ink: {type: color, default: "#12302b"}
      accent: {type: color, default: "#c2410c"}
      points: [We shipped every month, Support got twice as fast, The team grew to forty]

    # A transition of our own. Its progress is 0 in place and 1 away.
    transitions:
      rise:
        modifiers: [{offset: {y: 20 * progress}}, {opacity: 1 - progress}]

    # A view of our own, which gives every slide the same margins.
    components:
      page:
        params:
          content: {type: view}
          fill: {type: color, default: paper}
          letters: {type: color, default: ink}
        body:
          vstack: {alignment: leading, spacing: 20, children: [{slot: content}]}
          modifiers:            # applied in order, as in SwiftUI
            - foregroundStyle: letters
            - padding: 96
            - frame: {maxWidth: infinity, maxHeight: infinity, alignment: leading}
            - background: fill

    body:
      sequence:
        animation: {smooth: 0.7s}         # the pace of each change of slide
        slides:
          - duration: 3.5s
            view:
              page:
                fill: ink
                letters: paper
                content:
                  - capsule: {fill: "#fb923c"}
                    modifiers: [{frame: {width: 72, height: 8}}]
                  - text: ${title}
                    show: {at: 0.2s, animation: {easeOut: 1s}, keepSpace: true}
                    modifiers: [{font: {size: 80, design: serif}}, {transition: textAppear}]

          - duration: 7s
            transition: {move: trailing}  # flipbook docs lists the others
            view:
              page:
                content:
                  - text: What went well
                    modifiers: [{font: {size: 52, design: serif}}, {padding: {bottom: 8}}]
                  - forEach:              # one row for each point
                      in: points
                      view:
                        hstack:
                          spacing: 16
                          children:
                            - {symbol: checkmark.circle.fill, modifiers: [{foregroundStyle: accent}]}
                            - text: ${item}
                        # Times count from the start of the slide. With keepSpace, the rows above do not move.
                        show: {at: 0.8s + index * 0.6s, animation: {smooth: 0.6s}, keepSpace: true}
                        modifiers: [{font: {size: 32}}, {transition: rise}]

          - duration: 5s
            transition: {move: trailing}
            # The timeline changes state, and whatever reads that state moves with it.
            state: {customers: 0}
            timeline:
              - {at: 0.5s, set: {customers: 24860}, animation: {easeOut: 1.6s}}
            view:
              page:
                fill: accent
                letters: white
                content:
                  - text: ${format(animated(customers), ',.0f')}
                    modifiers: [{font: {size: 150, weight: bold}}, {tracking: -4}, monospacedDigit]
                  - text: new customers
                    modifiers: [{font: {size: 44, design: serif}}, {padding: {top: -16}}]

          - duration: 3s
            transition: iris
            view:
              page:
                fill: ink
                letters: paper
                content: {text: Thank you, modifiers: [{font: {size: 80, design: serif}}]}
    """
}
