extension Template {
  static let titleScene: String = """
    canvas:
      width: 960                # in points, which is what every length below is in
      height: 540
      scale: 2                  # pixels per point, so the video is 1920 x 1080
      duration: 6s
      background: "#0b0e1a"     # quote a hex colour, or YAML reads it as a comment
      colorScheme: dark         # makes text white unless it says otherwise

    # Change these here, or for one render with --set title=Hello
    params:
      kicker: Episode one
      title: The Shape of Motion
      subtitle: How things move, and why it matters
      accent: {type: color, default: "#ffb454"}

    # A transition of our own. Its progress is 0 in place and 1 away.
    transitions:
      rise:
        modifiers: [{offset: {y: 14 * progress}}, {opacity: 1 - progress}]

    body:
      zstack:                   # layers, the last in front
        # Any number may be an expression. These read the clock, so the light drifts.
        - meshGradient:
            width: 3
            height: 3
            points:
              - [0, 0]
              - [0.5, 0]
              - [1, 0]
              - [0, 0.5]
              - - 0.5 + 0.2 * sin(time * 0.5)
                - 0.55 + 0.1 * cos(time * 0.7)
              - [1, 0.5]
              - [0, 1]
              - [0.5, 1]
              - [1, 1]
            colors: ["#1c2260", "#0f1330", "#0b0e1a", "#0f1330", "#171640", "#2c1650", "#0b0e1a", "#341a58", "#7a2d5c"]
        - vstack:
            spacing: 14
            children:
              - text: ${upper(kicker)}
                # It arrives at this time. With keepSpace, its neighbours do not move to make room.
                show: {at: 0.2s, animation: {smooth: 0.7s}, keepSpace: true}
                modifiers:      # applied in order, as in SwiftUI
                  - font: {size: 20, weight: semibold}
                  - tracking: 4
                  - foregroundStyle: accent
                  - transition: rise
              - text: ${title}
                modifiers:
                  - font: {size: 76, weight: bold}
                  - tracking: -1.5
                  - multilineTextAlignment: center
                  # Each word has its own progress here, from 0 (not yet shown) to 1.
                  - textRenderer:
                      by: word
                      start: 0.4s
                      elementDuration: 0.7s
                      totalDuration: 1.2s
                      modifiers: [{offset: {y: 28 * (1 - progress)}}, {blur: 10 * (1 - progress)}, {opacity: progress}]
              - text: ${subtitle}
                show: {at: 1.3s, animation: {smooth: 0.8s}, keepSpace: true}
                modifiers:
                  - font: {size: 26}
                  - foregroundStyle: "#c9cbe6"
                  - transition: rise
          modifiers:
            - padding: 64
            - scaleEffect: 1 + 0.03 * time / duration     # a slow push in
    """
}
