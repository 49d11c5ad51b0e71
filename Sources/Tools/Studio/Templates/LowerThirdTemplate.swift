extension Template {
  static let lowerThirdScene: String = """
    # Change these here, or for one render with --set name='Ada Lovelace'
    params:
      name: Full Name
      role: Job title, Organisation
      accent: {type: color, default: "#ff6b4a"}
      hold: 5s                  # when it starts to leave

    canvas:
      width: 960                # in points, which is what every length below is in
      height: 540
      scale: 2                  # pixels per point, so the video is 1920 x 1080
      duration: hold + 1.2s     # any number may be an expression
      background: clear         # transparent, to lay over footage in an editor

    # Transitions of our own. Their progress is 0 in place and 1 away.
    transitions:
      grow:
        modifiers: [{scaleEffect: {y: 1 - progress, anchor: bottom}}]
      unfold:                   # slides out from behind its own left edge
        modifiers: [{offset: {x: -size.width * progress}}, clipped]

    body:
      hstack:
        spacing: 0
        children:
          - rectangle: {fill: accent}
            # It is there from `at` to `until`. With keepSpace, its neighbours do not move to make room.
            show: {at: 0.1s, until: hold + 0.55s, animation: {easeInOut: 0.3s}, keepSpace: true}
            modifiers: [{frame: {width: 6}}, {transition: grow}]
          - vstack:
              alignment: leading
              spacing: 0
              children:
                - text: ${name}
                  show: {at: 0.3s, until: hold + 0.1s, animation: glide, keepSpace: true}
                  modifiers:    # applied in order, as in SwiftUI
                    - font: {size: 34, weight: bold}
                    - foregroundStyle: "#14161f"
                    - padding: {horizontal: 20, vertical: 9}
                    - background: white
                    - transition: unfold
                - text: ${role}
                  show: {at: 0.45s, until: hold, animation: glide, keepSpace: true}
                  modifiers:
                    - font: {size: 20, weight: medium}
                    - foregroundStyle: white
                    - padding: {horizontal: 20, vertical: 8}
                    - background: "#14161f"
                    - transition: unfold
      modifiers:
        - fixedSize: {vertical: true}     # keeps the bar as tall as the text
        - frame: {maxWidth: infinity, maxHeight: infinity, alignment: bottomLeading}
        - padding: {horizontal: 72, vertical: 60}

    # See its shape with: flipbook curve 'timingCurve: {points: [0.5, 0, 0.1, 1], duration: 0.6s}'
    animations:
      glide: {timingCurve: {points: [0.5, 0, 0.1, 1], duration: 0.6s}}
    """
}
