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
        chart:
          data: values
          marks:
            - sector:
                value: item
                series: "join(slice(labels, index, index + 1), '')"
                style: colors[index % count(colors)]
                innerRadius: 1 - 2 * thickness
          yAxis: {\(ChartParts.spelling)}
          progress: animated(progress)
        \(ChartParts.font)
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
