import FlipbookScene

// These take their font and colour from around them, as `text` does.
extension BuiltInDefinition {
  static let counter: BuiltInDefinition = BuiltInDefinition(
    .view, "counter", "A number that counts to each new value, in digits of one width.",
    example: "{counter: {value: 48200, prefix: $}, modifiers: [{font: {size: 36, weight: bold}}]}",
    source: """
      params:
        value: {type: number, doc: State or keyframes make it count.}
        \(ChartParts.format)
        prefix: {type: string, default: "", doc: Goes before the number and after its sign.}
        suffix: {type: string, default: "", doc: Goes after the number.}
      body:
        let:
          # A price has two decimals or none.
          places: 2 if decimals(value) == 1 and prefix in ['$', '€', '£'] and suffix == '' else decimals(value)
          # The decimals change in flight, since a change at an event would cross-fade the text.
          digits: format(animated(value), format if format != '' else ',.' + format(clamp(animated(places), 0, 12), 'd') + 'f')
          signs: 1 if slice(digits, 0, 1) in ['-', '+'] else 0
        text: ${slice(digits, 0, signs)}${prefix}${slice(digits, signs, count(digits))}${suffix}
        modifiers: [monospacedDigit]
      """)

  static let typewriter: BuiltInDefinition = BuiltInDefinition(
    .view, "typewriter", "Text that is typed behind a cursor. It has its whole size from the start, so nothing shifts.",
    example: "{typewriter: Once upon a time, modifiers: [{font: {size: 17, design: monospaced}}]}",
    source: """
      params:
        text: {type: string, doc: What is typed.}
        start: {type: time, default: 0s, doc: When typing starts.}
        speed: {type: number, default: 18, range: [0.01, 10000], doc: Characters a second.}
        progress:
          type: number
          doc: From 0 to 1. Drives it in place of `start` and `speed`.
          default:
            initial: 0
            start: start
            keyframes: [{linear: {to: 1, duration: "max(count(text), 1) / speed"}}]
        cursor: {type: bool, default: true, doc: Whether there is one. It blinks while it waits.}
      body:
        let:
          typed: clamp(animated(progress), 0, 1)
          isLit: cursor and (typed > 0 and typed < 1 or fract(time) < 0.55)
        text: ${text}
        modifiers:
          - textRenderer:
              progress: 1
              modifiers:
                - opacity: 1 if index < ceil(typed * count) else 0
                - overlay:
                    - capsule: {}
                      if: isLit and index == max(ceil(typed * count) - 1, 0)
                      modifiers:
                        - frame: {width: 1}
                        - scaleEffect: [size.height / 14, 0.9]
                        - frame: {maxWidth: infinity}
                        - offset: {x: (size.width / 2 + size.height / 14) * (1 if typed > 0 else -1)}
      """)
}
