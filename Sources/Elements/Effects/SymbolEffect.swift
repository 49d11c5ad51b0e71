import FlipbookScene

extension BuiltInDefinition {
  static let symbolEffect: BuiltInDefinition = BuiltInDefinition(
    .modifier, "symbolEffect", "Animates a symbol, again and again or once for each change of `value`.",
    example:
      "body: {symbol: bell.fill, modifiers: [{font: {size: 64}}, {foregroundStyle: orange}, {symbolEffect: wiggle}]}",
    source: """
      params:
        effect:
          options: [bounce, pulse, wiggle, breathe, rotate, replace]
          default: bounce
          doc: "`replace` instead plays when the symbol's name changes, by that change's animation."
        value: {type: any, default: "''", doc: It plays once each time that this changes.}
        speed: {type: number, default: 1, range: [0.01, 100], doc: At 1 it takes a second.}
      let:
        once: {initial: 0, trigger: value, keyframes: [{linear: {to: 1, duration: 1 / speed}}]}
        lap: fract(time * speed) if join([value], '') == '' else once
        swell: pow(sin(pi * lap), 2)
        fading: pow(max(1 - lap / 0.8, 0), 2)
      modifiers:
        - contentTransition: replace
        - scaleEffect: >-
            1 + 0.42 * sin(2 * pi * lap / 0.5) * fading if effect == bounce else 1 + 0.14 * swell if effect == breathe else 1
        - rotationEffect: >-
            22 * sin(2 * pi * lap / 0.22) * fading if effect == wiggle else 360 * smoothstep(0, 1, lap) if effect == rotate else 0
        - opacity: 1 - 0.7 * swell if effect == pulse else 1
      """)
}
