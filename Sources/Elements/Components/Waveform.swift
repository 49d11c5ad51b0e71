import FlipbookScene

extension BuiltInDefinition {
  static let waveform: BuiltInDefinition = BuiltInDefinition(
    .view, "waveform",
    "A named sound's spectrum as it plays, in the foreground style. It fills the space it is offered.",
    example: "waveform: {levels: [0.2, 0.5, 0.9, 0.6, 0.7, 0.3, 0.4, 0.1]}",
    source: """
      params:
        sound: {type: string, default: "", doc: The `name` of a track or a clip.}
        style: {options: [bars, line, ring], default: bars, doc: Its form.}
        count: {type: number, default: 32, range: [2, 512], doc: How many bands.}
        levels: {type: list, default: [], doc: "In place of `sound`: your own, from 0 to 1."}
      body:
        let:
          bands: "levels if count(levels) > 0 else [smoothstep(0.1, 1, v) for v in spectrum(sound, count)]"
          total: "[round(count), count(levels)][sign(count(levels))]"
          side: min(size.width, size.height)
        group:
          - if: style == bars
            path:
              segments:
                - forEach:
                    in: bands
                    move: [size.width * (index + 0.5) / total, size.height / 2 - item * (size.height - 0.56 * size.width / total) / 2]
                    line: [size.width * (index + 0.5) / total, size.height / 2 + item * (size.height - 0.56 * size.width / total) / 2]
              stroke: {lineWidth: 0.56 * size.width / total, lineCap: round}
          - if: style == line
            polyline:
              points: "[[0, 0.5]] + [[(i + 1) / (total + 1), 0.5 + all[i] * (0.47 - 0.94 * (i % 2))] for all in [bands] for i in range(count(all))] + [[1, 0.5]]"
              smooth: true
              stroke: {lineWidth: "min(0.06 * size.height, 0.22 * size.width / total)", lineCap: round, lineJoin: round}
          - if: style == ring
            path:
              segments:
                - forEach:
                    in: "[{level: all[i], angle: way * pi * (i + 0.5) / total} for all in [bands] for way in [-1, 1] for i in range(count(all))]"
                    move: [size.width / 2 + sin(item.angle) * side * 0.3, size.height / 2 + cos(item.angle) * side * 0.3]
                    line:
                      - size.width / 2 + sin(item.angle) * side * (0.3 + 0.18 * item.level)
                      - size.height / 2 + cos(item.angle) * side * (0.3 + 0.18 * item.level)
              stroke: {lineWidth: 0.55 * side / total, lineCap: round}
      """)
}
