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
          order: >-
            range(count(values)) if top == 0 else
            [bar.i for bar in slice(sort([{i: i, rank: -values[i]} for i in range(count(values))], 'rank'), 0, max(top, 1))]
          low: min([values[i] for i in order] + [0])
          extent: max(max(values + [maximum, 0]) - low, 1e-12)
          longest: "slice(sort([{text: join([l], ''), rank: -count(join([l], ''))} for l in labels], 'rank'), 0, 12)"
          zero: -low / extent
          \(ChartParts.places(of: "values"))
          settled: format if format != '' else ',.' + format(places, 'd') + 'f'
        group:
          - if: axis == vertical
            hstack:
              spacing: 0
              children:
                - forEach:
                    <<: &bars {in: order, as: index, indexAs: place}
                    \(ChartParts.key)
                    view:
                      let: &bar
                        item: values[index]
                        label: labels[index] if index < count(labels) else ''
                        # Each bar takes two thirds of the whole entrance.
                        grown: 1 - pow(1 - clamp(1.5 * animated(progress) - 0.5 * place / max(count(order) - 1, 1), 0, 1), 2)
                        tip: zero + grown * item / extent
                        outer: max(animated(zero) + grown * animated(item / extent), animated(zero))
                        # The words of a bar that is being overtaken make way for the other's.
                        legible: 1 - smoothstep(0, 0.2, place - animated(place)) * pow(sin(pi * animated(place)), 2)
                        tint: colors[index % max(count(colors), 1)]
                      vstack:
                        spacing: fontSize / 2
                        children:
                          - polyline:
                              points: [[0.16, 1 - zero], [0.16, 1 - tip], [0.84, 1 - tip], [0.84, 1 - zero]]
                              <<: &paint {closed: true, cornerRadius: fontSize * 0.4, fill: tint}
                            modifiers:
                              - overlay:
                                  - counter: &number {value: grown * animated(item), \(ChartParts.spelling)}
                                    modifiers:
                                      - &bold {font: {size: fontSize, weight: semibold}}
                                      - lineLimit: 1
                                      - minimumScaleFactor: 0.5
                                      - opacity: min(legible, 3 * grown)
                                      - frame: {maxHeight: infinity}
                                      - offset: {y: "size.height * (0.5 - outer) - fontSize * 0.9"}
                              - padding: {top: fontSize * 1.6}
                          - text: ${label}
                            if: count(labels) > 0
                            modifiers:
                              - font: {size: fontSize}
                              - lineLimit: 1
                              - minimumScaleFactor: 0.5
                              - frame: {height: fontSize * 1.3}
                              - padding: {horizontal: fontSize / 6}
                              - opacity: 0.75 * legible
                      modifiers:
                        - frame: {minWidth: 0, maxWidth: infinity}
                        - transition: [opacity, {move: trailing}]
                        - zIndex: -place
            else:
              vstack:
                spacing: 0
                children:
                  - forEach:
                      <<: *bars
                      \(ChartParts.key)
                      view:
                        let: *bar
                        hstack:
                          spacing: fontSize * 0.6
                          children:
                            # Every row makes room for the longest label and number, so that all bars have one scale.
                            - if: count(labels) > 0
                              zstack:
                                alignment: trailing
                                children:
                                  - forEach: {in: longest, as: other, view: {text: "${other.text}", modifiers: [hidden]}}
                                  - text: ${label}
                              modifiers: [{font: {size: fontSize}}, fixedSize, {opacity: legible}]
                            - polyline:
                                points: [[zero, 0.14], [tip, 0.14], [tip, 0.86], [zero, 0.86]]
                                <<: *paint
                              modifiers:
                                - overlay:
                                    - counter: *number
                                      modifiers:
                                        - *bold
                                        - fixedSize
                                        - opacity: min(legible, 3 * grown)
                                        - frame: {minWidth: 0, maxWidth: infinity, alignment: leading}
                                        - offset: {x: "size.width * outer + fontSize / 2"}
                                - padding:
                                    trailing: >-
                                      fontSize * (0.5 + 0.66 * max([count(prefix + format(v, settled) + suffix) for v in values]))
                        modifiers:
                          - frame: {minHeight: 0, maxHeight: infinity}
                          - transition: [opacity, {move: bottom}]
                          - zIndex: -place
      """)
}
