import FlipbookScene

extension BuiltInDefinition {
  static let lineChart: BuiltInDefinition = BuiltInDefinition(
    .view, "lineChart", "A line over a grid of round numbers, filling the space it is offered.",
    example: "lineChart: {values: [2, 5, 4, 8, 7], labels: [Mo, Tu, We, Th, Fr], fontSize: 11}",
    source: """
      params:
        \(ChartParts.values)
        \(ChartParts.labels)
        color: {type: color, default: blue, doc: Of the line and the area beneath it.}
        smooth: {type: bool, default: true, doc: Whether it curves. It never overshoots a value.}
        minimum: {type: number, default: 0, doc: "The scale starts here, or lower if a value is lower."}
        maximum: {type: number, default: minimum, doc: The scale reaches at least this. Give it to hold the scale still.}
        \(ChartParts.progress)
        format: {type: string, default: "", doc: "A format for the scale, such as `,.1f` or `.0%`."}
        \(ChartParts.prefix)
        \(ChartParts.suffix)
        \(ChartParts.fontSize)
      body:
        let:
          names: \(ChartParts.names)
          few: count(values) if count(values) <= 16 else 0
        chart:
          data: values
          marks:
            - line: {x: names, y: item, style: color, smooth: smooth, fill: true, values: false, lineWidth: fontSize * 0.22}
            - point: {data: "slice(values, 0, few)", x: "slice(names, 0, few)", y: item, style: color, size: fontSize * 0.62}
          xAxis: {shown: count(labels) > 0, repeats: true}
          yAxis: {type: linear, includes: [minimum, maximum], \(ChartParts.spelling)}
          progress: animated(progress)
        \(ChartParts.font)
      """)
}
