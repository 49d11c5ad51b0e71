import FlipbookScene

extension BuiltInDefinition {
  /// Fits text that was laid out for a ring 100 points across into the real one.
  private static let fittedToRing: String = """
    [{lineLimit: 1}, {minimumScaleFactor: 0.3}, {frame: {width: 100 - 230 * thickness - 8}}, \
    {frame: {minWidth: 0, maxWidth: infinity, minHeight: 0, maxHeight: infinity}}, {scaleEffect: size.width / 100}]
    """

  static let donutChart: BuiltInDefinition = BuiltInDefinition(
    .view, "donutChart", "Shares of a whole, with the total inside and a legend beside it.",
    example: "donutChart: {values: [5, 3, 2], labels: [Rail, Road, Sea], fontSize: 9}",
    source: """
      params:
        values: {type: list, range: [0, 1e15], doc: "Numbers, none negative. They animate."}
        \(ChartParts.labels)
        colors:
          type: list
          default: [blue, orange, green, pink, purple, teal, yellow, indigo, brown, gray]
          doc: One for each share, repeated if too few.
        thickness: {type: number, default: 0.16, range: [0.01, 0.3], doc: As a share of the diameter.}
        \(ChartParts.progress)
        \(ChartParts.format)
        \(ChartParts.prefix)
        \(ChartParts.suffix)
        \(ChartParts.fontSize)
      body:
        let:
          shares: "[v / max(sum(values), 1e-12) for v in values]"
          \(ChartParts.places(of: "values"))
          drawn: clamp(animated(progress), 0, 1)
        hstack:
          spacing: fontSize * 1.8
          children:
            - zstack:
                - forEach:
                    in: shares
                    \(ChartParts.key)
                    view:
                      let:
                        start: drawn * sum(slice(shares, 0, index))
                        gap: min(0.003, drawn * item / 4) if item < 1 else 0
                      circle:
                        strokeBorder: {style: "colors[index % count(colors)]", lineWidth: size.width * thickness}
                        trim: [start + gap, start + drawn * item - gap]
                      modifiers: [{rotationEffect: -90}]
                - group:
                    - counter: {value: drawn * animated(sum(values)), \(ChartParts.spelling)}
                      modifiers: [{font: {size: 17, weight: bold}}, {opacity: "min(1, 3 * drawn)"}]
                  modifiers: \(fittedToRing)
              modifiers: [{aspectRatio: {ratio: 1, contentMode: fit}}]
            - if: count(labels) > 0
              vstack:
                spacing: fontSize * 0.6
                children:
                  - forEach:
                      in: slice(shares, 0, count(labels))
                      \(ChartParts.key)
                      view:
                        hstack:
                          spacing: fontSize / 2
                          children:
                            - circle: colors[index % count(colors)]
                              modifiers: [{frame: {width: fontSize * 0.7, height: fontSize * 0.7}}]
                            - text: ${labels[index]}
                              modifiers: [{font: {size: fontSize}}]
                            - spacer: fontSize / 2
                            - text: ${format(animated(item), '.0%')}
                              modifiers: [{font: {size: fontSize, weight: semibold}}, monospacedDigit]
                        modifiers:
                          - opacity: clamp(3 * drawn - 2 * index / count(shares), 0, 1)
              modifiers: [fixedSize]
      """)

  static let progressRing: BuiltInDefinition = BuiltInDefinition(
    .view, "progressRing", "A ring that fills, with the percentage inside, as large as fits.",
    example: "progressRing: 72%",
    source: """
      params:
        value: {type: number, doc: "From 0 to 1. It animates. Past 1, only the number goes on."}
        color: {type: color, default: blue, doc: Of the ring.}
        thickness: {type: number, default: 0.11, range: [0.01, 0.3], doc: As a share of the diameter.}
        label: {type: string, default: "", doc: A word beneath the number.}
      body:
        zstack:
          - circle: {strokeBorder: {style: color.opacity(0.2), lineWidth: size.width * thickness}}
          - circle:
              strokeBorder: {style: color, lineWidth: size.width * thickness, lineCap: round}
              trim: [0, "clamp(animated(value), 0, 1)"]
            # Its round ends would otherwise pop in as a dot.
            modifiers: [{rotationEffect: -90}, {opacity: "remap(animated(value), 0, 0.01, 0, 1)"}]
          - vstack:
              spacing: 0
              children:
                - text: ${format(max(animated(value), 0), '.0%')}
                  modifiers: [{font: {size: 21, weight: bold}}, monospacedDigit]
                - text: ${label}
                  if: label != ''
                  modifiers: [{font: {size: 8, weight: medium}}, {opacity: 0.75}]
            modifiers: \(fittedToRing)
        modifiers: [{aspectRatio: {ratio: 1, contentMode: fit}}]
      """)
}
