import FlipbookScene

extension BuiltInDefinition {
  static let cursor: BuiltInDefinition = BuiltInDefinition(
    .view, "cursor",
    "A pointer on a tagged view. It travels when `at` changes, and taps when `tap` does. It takes no room.",
    example:
      "zstack: [{text: Pay now, modifiers: [padding, {background: {content: yellow, in: capsule}}, {tag: pay}]}, {cursor: {at: pay, anchor: [0.8, 0.7]}}]",
    source: """
      params:
        at: {type: string, doc: A tag.}
        tap: {type: any, default: 0, doc: It taps each time that this changes.}
        delay: {type: time, default: 0s, range: [0, 1000000], doc: From that change to the tap. It leaves time to get there.}
        kind: {options: [arrow, touch], default: arrow, doc: A mouse pointer or a fingertip.}
        anchor: {type: point, default: center, doc: The unit point of the view that it rests on.}
        length: {type: number, default: "max(22, min(canvas.width, canvas.height) / 18)", range: [0, 1000000], doc: Its size in points.}
      body:
        let:
          press:
            initial: 1
            trigger: tap
            start: delay
            keyframes: [{linear: {to: 0.8, duration: 0.09s, curve: easeOut}}, {linear: {to: 1, duration: 0.22s, curve: easeInOut}}]
          ring: {initial: 0, trigger: tap, start: delay, keyframes: [{linear: {to: 1, duration: 0.55s, curve: easeOut}}]}
        zstack:
          - circle: {diameter: length * (0.4 + 1.8 * ring), fill: gray.opacity(0.35), stroke: {style: white, lineWidth: length / 20}}
            modifiers: [{opacity: "min(20 * ring, 1 - ring)"}]
          - if: kind == touch
            circle: {diameter: length * press, fill: gray.opacity(0.55), stroke: {style: white.opacity(0.9), lineWidth: length / 16}}
            modifiers: [{shadow: {radius: length / 10}}]
            else:
              path:
                data: M0 0 V16.4 L3.9 12.8 L6.5 19 L9.4 17.8 L6.8 11.7 H12 Z
                viewBox: [-20, -20, 40, 40]
                fill: black
                stroke: {style: white, lineWidth: length / 15, lineJoin: round}
              modifiers:
                - frame: {width: 2 * length, height: 2 * length}
                - scaleEffect: press
                - shadow: {radius: length / 14, y: length / 16}
        modifiers:
          - frame: {width: 2 * length, height: 2 * length}
          - opacity: min(1, 2 * presence(at))
          - position: rect(at).topLeading + rect(at).size * anchor
          - frame: {width: 0, height: 0}
      """)
}
