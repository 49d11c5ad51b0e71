extension Template {
  static let socialScene: String = """
    canvas:
      width: 540                # in points, which is what every length below is in
      height: 960
      scale: 2                  # pixels per point, so the video is 1080 x 1920
      duration: 9s
      background: "#ffd84d"     # quote a hex colour, or YAML reads it as a comment

    # Change these here, or for one render with --set headline=Hello
    params:
      headline: Three ways to a calmer morning
      handle: "@yourname"
      ink: {type: color, default: "#1d1633"}
      tips:
        - {icon: sun.max.fill, label: Daylight first, tint: "#e2531f"}
        - {icon: drop.fill, label: Water before coffee, tint: "#1f6fe2"}
        - {icon: moon.fill, label: Plan the night before, tint: "#7a3fe0"}

    # A transition of our own. Its progress is 0 in place and 1 away, and a spring overshoots both.
    transitions:
      pop:
        modifiers:
          - scaleEffect: 1 - 0.2 * progress
          - rotationEffect: -5deg * progress
          - offset: {y: 50 * progress}
          - opacity: 1 - progress

    # A view of our own, used by name below.
    components:
      card:
        params: {tip: {type: record}}
        body:
          hstack:
            spacing: 18
            children:
              - symbol: ${tip.icon}
                modifiers:      # applied in order, as in SwiftUI
                  - foregroundStyle: white
                  - frame: {width: 64, height: 64}
                  - background: {content: tip.tint, in: circle}
              - text: ${tip.label}
          modifiers:
            - font: {size: 29, weight: semibold}
            - frame: {maxWidth: infinity, alignment: leading}
            - padding: 18
            - background: {content: white, in: {roundedRectangle: 28}}
            - shadow: {radius: 12, y: 8, color: ink.opacity(0.14)}

    body:
      vstack:
        alignment: leading
        spacing: 18
        children:
          - text: ${headline}
            modifiers:
              - font: {size: 64, weight: heavy}
              - tracking: -2
              - lineSpacing: -10
              # Each word has its own progress here, from 0 (not yet shown) to 1.
              - textRenderer:
                  by: word
                  totalDuration: 1s
                  modifiers: [{offset: {y: 30 * (1 - progress)}}, {opacity: progress}]
              - padding: {bottom: 18}
          - forEach:            # one card for each tip
              in: tips
              view:
                card: {tip: item}
                # With keepSpace, its neighbours do not move to make room.
                show: {at: 1.6s + index * 1.3s, animation: {bouncy: 0.6s}, keepSpace: true}
                modifiers: [{transition: pop}]
          - text: Follow ${handle}
            show: {at: 5.8s, animation: {bouncy: 0.6s}, keepSpace: true}
            modifiers:
              - font: {size: 26, weight: bold}
              - foregroundStyle: white
              - padding: {horizontal: 28, vertical: 15}
              - background: {content: ink, in: capsule}
              - padding: {top: 18}
              - transition: pop
      modifiers:
        - foregroundStyle: ink
        # Apps put their buttons and captions along the bottom, so sit a little above the middle.
        - padding: {horizontal: 48, bottom: 60}
    """
}
