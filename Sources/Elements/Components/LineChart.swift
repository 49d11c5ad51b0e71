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
          total: count(values)
          least: min(values + [minimum])
          greatest: max(values + [maximum, least])
          rough: (greatest - least if greatest > least else 4) / 5
          exponent: floor(log(rough) / log(10) + 1e-9)
          decade: pow(10, exponent)
          step: decade * (1 if rough <= decade else 2 if rough <= 2 * decade else 5 if rough <= 5 * decade else 10)
          first: floor(least / step + 1e-9)
          last: max(ceil(greatest / step - 1e-9), first + 1)
          ticks: "[round(i * step, 1 - exponent) for i in range(first, last + 1)]"
          low: first * step
          extent: (last - first) * step
          spec: format if format != '' else ',.' + format(max(0, -floor(log(step) / log(10) + 1e-9)), 'd') + 'f'
          points: "[[(i + 0.5) / total, 1 - (values[i] - low) / extent] for i in range(total)]"
          ends: "[0.5 / max(total, 1), 1 - 0.5 / max(total, 1)]"
          stride: max(1, ceil(total / 12))
          labelWidth: fontSize * (0.5 + 0.58 * max([count(join([label], '')) for label in labels] + [0]))
          drawn: clamp(animated(progress), 0, 1)
        hstack:
          spacing: fontSize * 0.6
          children:
            - zstack:
                alignment: trailing
                children:
                  - forEach:
                      in: ticks
                      key: item
                      view:
                        counter: {value: item, format: "${spec}", prefix: "${prefix}", suffix: "${suffix}"}
                        modifiers:
                          - fixedSize
                          - frame: {minHeight: 0, maxHeight: infinity}
                          - &level {offset: {y: size.height * (0.5 - (item - low) / extent)}}
              modifiers: [{opacity: 0.75}]
            - zstack:
                - forEach:
                    in: ticks
                    key: item
                    view:
                      polyline: {points: [leading, trailing], stroke: {lineWidth: fontSize / 16}}
                      modifiers: [{opacity: 0.4 if item == 0 else 0.14}, *level]
                - zstack:
                    - polyline:
                        points: points + slice(points, total - 1, total) + [[ends[1], 1], [ends[0], 1]]
                        smooth: smooth
                        fill: {linearGradient: [color.opacity(0.36), color.opacity(0)]}
                    - polyline:
                        points: points
                        smooth: smooth
                        stroke: {style: color, lineWidth: fontSize * 0.22, lineCap: round, lineJoin: round}
                  modifiers:
                    - clipShape:
                        polyline: {points: [[0, -1], [drawn, -1], [drawn, 2], [0, 2]], closed: true}
                - forEach:
                    in: points if total <= 16 else []
                    view:
                      circle:
                        fill: color
                        diameter: fontSize * 0.62 * smoothstep(item[0] - 0.02, item[0] + 0.03, drawn)
                      modifiers:
                        - frame: {maxWidth: infinity, maxHeight: infinity}
                        - offset: ["size.width * (item[0] - 0.5)", "size.height * (item[1] - 0.5)"]
              modifiers:
                - overlay:
                    alignment: bottom
                    content:
                      - forEach:
                          # At most twelve labels show, and fewer where they would touch.
                          in: range(0, min(count(labels), total), stride)
                          view:
                            text: ${labels[item]}
                            modifiers:
                              - fixedSize
                              - frame: {minWidth: 0, maxWidth: infinity}
                              - opacity: 0.75 if index % ceil(labelWidth * total / stride / max(size.width, 1)) == 0 else 0
                              - offset: {x: size.width * ((item + 0.5) / total - 0.5), y: fontSize * 1.7}
        modifiers:
          - font: {size: fontSize}
          - padding: {top: fontSize * 0.7, bottom: fontSize * (1.8 if count(labels) > 0 else 0.7)}
      """)
}
