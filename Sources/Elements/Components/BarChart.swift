import FlipbookScene

extension BuiltInDefinition {
  static let barChart: BuiltInDefinition = BuiltInDefinition(
    .view, "barChart", "Bars that fill the space they are offered. With `top`, they race.",
    example: "barChart: {values: [4, 7, 5, 9], labels: [Q1, Q2, Q3, Q4], fontSize: 11}",
    source: """
      params:
        \(ChartParts.values)
        \(ChartParts.labels)
        colors: {type: list, default: [blue], doc: "One for each bar, repeated if too few."}
        axis: {options: [vertical, horizontal], default: vertical, doc: The way the bars grow.}
        top:
          type: number
          default: 0
          range: [0, 1000000]
          doc: Unless 0, shows only this many of the largest, in order. Each keeps its label and colour as it moves.
        maximum: {type: number, default: 0, doc: The scale reaches at least this. Give it to hold the scale still.}
        \(ChartParts.progress)
        \(ChartParts.format)
        \(ChartParts.prefix)
        \(ChartParts.suffix)
        \(ChartParts.fontSize)
      body:
        let:
          names: \(ChartParts.names)
        group:
          - if: axis == vertical
            chart:
              data: values
              marks:
                - bar:
                    <<: &bar {style: "colors[index % max(count(colors), 1)]", top: top, values: true, cornerRadius: fontSize * 0.3}
                    x: names
                    y: item
              xAxis: &names {shown: count(labels) > 0, type: category, repeats: true}
              yAxis: &values {shown: false, type: linear, includes: [maximum], \(ChartParts.spelling)}
              progress: animated(progress)
            else:
              chart:
                data: values
                marks: [{bar: {<<: *bar, x: item, y: names}}]
                xAxis: *values
                yAxis: *names
                progress: animated(progress)
        \(ChartParts.font)
      """)
}
