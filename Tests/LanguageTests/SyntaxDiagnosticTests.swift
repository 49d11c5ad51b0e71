import Testing

struct SyntaxDiagnosticTests {
  @Test func yamlTrapsAreExplained() throws {
    try expectAnnotated(
      """
      body:
        vstack:
          - color: #fff
      #           ^ unquoted-color YAML reads `#fff` as a comment
          - text: We are #1
      #           ^ swallowed-comment `#1`
          - {color: rgb(1, 0, 0)}
      #             ^ split-at-comma "rgb(1, 0, 0)"
          - {text: Hello, world}
      #                   ^ unknown-key a comma ends a value
          - text: a
            if: !done
      #         ^ yaml-tag `not done`
          - text: a
            text: b
      #     ^ duplicate-key also on line
          - *missing
      #     ^ unknown-alias
          - text: {title}
      #           ^ wrong-type "${title}"
      params: {title: Hi}
      """)
  }

  @Test func brokenYAMLGivesOneFinding() throws {
    try expectAnnotated(
      """
      body:
        text: Note: hi
      #           ^ yaml-syntax quote a value
      """)
    try expectAnnotated(
      """
      body:
        vstack:
          spacing: 3
          - text: a
      #   ^ yaml-syntax `children:`
      """)
    try expectAnnotated(
      """
      body: {text: ${name}}
      #            ^ unquoted-hole put quotes around the value
      """)
    try expectAnnotated(
      """
      body: {text: "Hello}
      #            ^ yaml-syntax never closed
      """)
  }

  @Test func expressionsArePinpointed() throws {
    try expectAnnotated(
      """
      body:
        color: red
        modifiers:
          - blur: 10px
      #           ^ expression-syntax lengths are points
          - blur: 2 ** 3
      #             ^ expression-syntax `pow(a, b)`
          - blur: 0,5
      #            ^ expression-syntax decimals are written with a point
          - blur: max(1, 2
      #                   ^ expression-syntax unfinished
          - aspectRatio: 16:9
      #                    ^ expression-syntax `16 / 9`
          - tag: |
              One
              and ${1 + two}
      #                 ^ unknown-name
      """)
  }

  @Test func slipsGetASuggestionAndNoCascade() throws {
    try expectAnnotated(
      """
      canvas: {widht: 100, height: 100}
      #        ^ unknown-key did you mean `width`
      state: {shown: true}
      params: {gap: {default: 3, rnge: [0, 9]}}
      #                          ^ unknown-key did you mean `range`
      timeline: [{at: 1, set: {shwon: false}, animation: smoth}]
      #                        ^ unknown-name did you mean `shown`
      #                                                  ^ unknown-element `smooth`
      body:
        vstack:
          alignment: left
      #              ^ unknown-name did you mean `leading`
          spacing: gap + canvas.width
          children:
            - txt: a
      #       ^ unknown-element did you mean `text`
            - {text: a, modifers: []}
      #                 ^ unknown-key did you mean `modifiers`
            - text: {content: a, font: title}
      #                          ^ unknown-key a modifier does that
            - color: grey
      #              ^ unknown-name did you mean `gray`
            - color: ff8800
      #              ^ unknown-name "#ff8800"
            - text: ${len([1])}
      #               ^ unknown-function did you mean `count`
            - padding
      #       ^ unknown-element is a modifier
      """)
  }

  @Test func versionsAndMissingParts() throws {
    try expectAnnotated(
      """
      flipbook: 2
      #         ^ newer-format
      whatever: comes next
      """)
    try expectAnnotated(
      """
      canvas: {width: 1, height: 1}
      #< missing-key `body`
      """)
    try expectAnnotated(
      """
      import: nowhere.yaml
      #       ^ unreadable-file
      body: card
      """)
  }
}
