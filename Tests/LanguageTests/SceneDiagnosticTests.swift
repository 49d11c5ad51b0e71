import Testing

struct SceneDiagnosticTests {
  @Test func typesAreCheckedBeforeTheFirstFrame() throws {
    try expectAnnotated(
      """
      state: {n: 0, rows: [{v: 1}], mode: {options: [in_, out], default: out}}
      body:
        vstack:
          - {text: a, if: n}
      #                   ^ wrong-type expected a boolean
          - {text: a, if: mode == .away}
      #                           ^ unknown-name
          - text: ${'a' + n}
      #             ^ wrong-type does not apply
          - text: ${-red}
      #             ^ wrong-type has no sign
          - text: ${rows[0].w}
      #             ^ unknown-field expected `v`
          - text: ${clamp(n)}
      #             ^ wrong-arguments `clamp(x, low, high)`
          - text: ${format(n, '%d')}
      #                       ^ bad-format
          - text: ${[1, 2][-1]}
      #             ^ bad-index
          - color: rgb(255, 0, 0)
      #                ^ out-of-range divide by 255
          - color: red
            modifiers:
              - blur: 45deg
      #               ^ wrong-type found an angle
              - opacity: 7
      #                  ^ out-of-range from 0 to 1
              - frame: {width: infinity, maxHeight: infinity}
      #                        ^ not-finite
              - padding: size.width
      #                  ^ wrong-stage only after layout
      """)
  }

  @Test func everyPartOfAConstructIsChecked() throws {
    try expectAnnotated(
      """
      state: {n: {type: number, default: 0, range: [0, 3]}}
      timeline:
        - {set: {n: 4}}
      #   ^ missing-key `at` or `after`
      #             ^ out-of-range from 0 to 3
        - {at: n, set: {n: 1}}
      #        ^ wrong-stage
      body:
        vstack:
          - {text: a, show: {at: -1, until: soon, animation: 1s}}
      #                          ^ out-of-range
      #                                     ^ unknown-name
      #                                                      ^ unknown-element
          - forEach: {in: rows, view: {color: item, modifiers: [blurr]}}
      #                   ^ unknown-name
      #                                                         ^ unknown-element
          - sequence: [{duration: 1, view: spacer, transition: fade, outgoing: zip}]
      #                                                        ^ unknown-element
      #                                                                        ^ unknown-element
          - color: {initial: rde, keyframes: [{linear: blue}], start: x}
      #                      ^ unknown-name
      #                                        ^ missing-key `duration`
      #                                                               ^ unknown-name
      """)
  }

  @Test func definitionsAreCheckedUsedOrNot() throws {
    try expectAnnotated(
      """
      components:
        chip: {params: {tint: red}, body: {color: tint}}
      #                                           ^ wrong-type as used at test.yaml:12:7
        ping: {body: pong}
        pong: {body: ping}
      #              ^ circular-definition ping → pong → ping
        idle: {params: {label: {type: string}}, body: {text: "${lable}"}}
      #                                                         ^ unknown-name did you mean `label`
      body:
        vstack:
          - ping
          - chip: {tint: bleu}
          - {text: "${a}", let: {a: b, b: a}}
      #                                   ^ circular-name
          - slot: content
      #           ^ unknown-name
      """)
  }

  @Test func faultsOfLateFramesComeWithThoseOfTheFile() throws {
    try expectAnnotated(
      """
      canvas: {width: 100, height: 100, fps: 10, duration: 1s}
      body:
        vstack:
          - txt: a
      #     ^ unknown-element
          - text: ${[1][frame]}
      #             ^ bad-index (at 0.1 s)
          - text: ${[1, 2][frame]}
      #             ^ bad-index (at 0.2 s)
          - {color: red, modifiers: [{blur: 1 / abs(9 - frame)}]}
      #                                     ^ not-finite (at 0.9 s)
      """)
    try expectAnnotated(
      """
      body: {forEach: {in: [a, b, a], key: item, view: spacer}}
      #                                    ^ duplicate-item `a`
      """)
  }

  @Test func anUnusedDefinitionMayReadAnythingOfItsParams() throws {
    try expectAnnotated(
      """
      components:
        bar:
          params: {row: {type: record}}
          body:
            let: {grown: {initial: row.from, keyframes: [{spring: row.to}]}}
            text: ${row.label.short} ${grown}
      body: spacer
      """)
  }

  @Test func aBranchThatIsNeverTakenMayFail() throws {
    try expectAnnotated(
      """
      params: {rows: []}
      body: {text: "${rows[0]}", if: count(rows) > 0, else: {text: "${max(rows)}"}}
      #                                                               ^ empty-list
      """)
  }

  @Test func likelySlipsAreWarnedOf() throws {
    try expectAnnotated(
      """
      params: {star: 1, names: [star, moon]}
      body:
        forEach:
          in: [{label: a}]
          view:
            - text: item.label
      #             ^ missing-hole "${item.label}"
            - text: "item.label"
            - text: item of note
            - symbol: star.fill
            - {text: a, if: time > 1}
      #                     ^ if-on-time `show: 
            - {text: a, if: time % 1 < 0.5}
      """)
  }

  @Test func aSpringWithNoDampingNeedsAnEnd() throws {
    try expectAnnotated(
      """
      body: {text: a, show: {at: 0, animation: {spring: {stiffness: 100, damping: 0}}}}
      #                                         ^ endless-spring the scene has no end
      """)
  }
}
