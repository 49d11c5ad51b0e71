import FlipbookScene

extension BuiltInDefinition {
  static let lowerThird: BuiltInDefinition = BuiltInDefinition(
    .view, "lowerThird",
    "A name plate in the title-safe corner of its space. With `show` or `if`, it wipes in and out.",
    example: "lowerThird: {name: Full Name, role: Job title, fontSize: 16}",
    source: """
      params:
        name: {type: string, doc: The first line. A long one shrinks to fit.}
        role: {type: string, default: "", doc: The second line.}
        accent: {type: color, default: orange, doc: Of the bar.}
        background: {type: color, default: "#101218e6", doc: Of the plate.}
        color: {type: color, default: white, doc: Of the text.}
        alignment:
          options: [bottomLeading, bottom, bottomTrailing, topLeading, top, topTrailing]
          default: bottomLeading
          doc: Where it sits.
        fontSize: {type: number, default: "min(canvas.width, canvas.height) / 20", doc: Sizes the name and all else.}
      body:
        vstack:
          alignment: leading
          spacing: fontSize * 0.06
          children:
            - text: ${name}
              modifiers: [{font: {size: fontSize, weight: bold}}]
            - text: ${role}
              if: role != ''
              modifiers: [{font: {size: fontSize * 0.6, weight: medium}}, {opacity: 0.8}]
        modifiers:
          - foregroundStyle: color
          - lineLimit: 1
          - minimumScaleFactor: 0.5
          - padding: {vertical: fontSize * 0.42, leading: fontSize * 0.8, trailing: fontSize * 0.8}
          - background:
              alignment: leading
              content: [{color: accent, modifiers: [{frame: {width: fontSize * 0.2}}]}]
          - background: background
          - clipShape: {roundedRectangle: fontSize * 0.2}
          - transition: [wipe, {textAppear: {by: word}}, {offset: {x: -fontSize * 0.6}}]
          - padding: {horizontal: canvas.width * 0.05, vertical: canvas.height * 0.09}
          - frame: {maxWidth: infinity, maxHeight: infinity, alignment: alignment}
      """)

  static let titleCard: BuiltInDefinition = BuiltInDefinition(
    .view, "titleCard", "A full-frame title whose words rise into place.",
    example: "titleCard: {title: Chapter One, subtitle: The long way round, start: -1s, fontSize: 22}",
    source: """
      params:
        title: {type: string, doc: A long one wraps and then shrinks.}
        subtitle: {type: string, default: "", doc: Beneath the title.}
        kicker: {type: string, default: "", doc: "Above the title, in small capitals."}
        accent: {type: color, default: indigo, doc: Tints the rule and the default backdrop.}
        color: {type: color, default: white, doc: Of the text.}
        backdrop:
          type: view
          doc: What is behind, such as a `kenBurns`. Without one, a dark glow of the accent.
          default:
            meshGradient:
              width: 3
              height: 3
              points: [[0, 0], [0.45, 0], [1, 0], [0, 0.55], [0.55, 0.45], [1, 0.4], [0, 1], [0.6, 1], [1, 1]]
              colors: >-
                [mix(rgb(0.03, 0.03, 0.06), accent, share) for share in [0.5, 0.2, 0.04, 0.2, 0.1, 0.1, 0.02, 0.12, 0.36]]
        start: {type: time, default: 0.2s, doc: When the entrance starts.}
        progress:
          type: number
          doc: From 0 to 1. Drives the entrance in place of `start`.
          default: {initial: 0, start: start, keyframes: [{linear: {to: 1, duration: 1.4s}}]}
        fontSize: {type: number, default: "min(canvas.width, canvas.height) / 8", doc: Sizes the title and all else.}
      body:
        let:
          entered: animated(progress)
          late: pow(remap(entered, 0.4, 1, 1, 0), 3)
        vstack:
          spacing: fontSize * 0.24
          children:
            - text: ${upper(kicker)}
              if: kicker != ''
              modifiers:
                - font: {size: fontSize * 0.26, weight: semibold}
                - tracking: fontSize * 0.05
                - foregroundStyle: mix(accent, color, 0.55)
                - opacity: smoothstep(0, 0.4, entered)
            - text: ${title}
              modifiers:
                - font: {size: fontSize, weight: bold}
                - tracking: -fontSize * 0.02
                - lineLimit: 3
                - minimumScaleFactor: 0.4
                - textRenderer:
                    by: word
                    progress: remap(entered, 0, 0.8, 0, 1)
                    elementDuration: 0.7s
                    totalDuration: 1.1s
                    modifiers:
                      - offset: {y: "pow(1 - progress, 3) * size.height * 0.4"}
                      - blur: pow(1 - progress, 3) * size.height / 10
                      - opacity: 1 - pow(1 - progress, 2)
            - capsule: mix(accent, color, 0.2)
              modifiers:
                - frame: {width: fontSize * 1.1, height: fontSize * 0.06}
                - scaleEffect: [1 - late, 1]
            - text: ${subtitle}
              if: subtitle != ''
              modifiers:
                - font: {size: fontSize * 0.38}
                - lineLimit: 3
                - minimumScaleFactor: 0.6
                - padding: {top: fontSize * 0.1}
                - opacity: 0.8 * (1 - late)
                - offset: {y: late * fontSize * 0.25}
        modifiers:
          - foregroundStyle: color
          - multilineTextAlignment: center
          - padding: fontSize * 0.7
          - frame: {maxWidth: infinity, maxHeight: infinity}
          - background: [{slot: backdrop}]
      """)
}
