# Code that changes, an equation that is rearranged, a diagram that grows, Markdown and a table. The timings are invented.
canvas: {width: 960, height: 540, scale: 2, fps: 60, background: "#0d0f14", colorScheme: dark}
params:
  versions:
    - |
      def total(n):
          result = 0
          for k in range(1, n + 1):
              result += k
          return result
    - |
      def total(n):
          return sum(range(1, n + 1))
    - |
      def total(n):
          return n * (n + 1) // 2
  timings:
    - {Method: Loop, Lines: 5, Microseconds: 41200.5}
    - {Method: Formula, Lines: 2, Microseconds: 0.08}
    - {Method: Built-in sum, Lines: 2, Microseconds: 9875}
body:
  sequence:
    slides:
      - duration: 4s
        view:
          markdown:
            text: |
              # Adding up to $n$
              - A **loop** takes $O(n)$ steps
              - `sum` hides the loop
              - Gauss needs *one* multiplication
            reveal: 1.5 * time
          modifiers: [{font: {size: 34}}]

      - duration: 7s
        state: {step: 0, typed: 0}
        timeline:
          - {at: 0.3s, set: {typed: 1}, animation: {linear: 1.4s}}
          - {at: 2.8s, set: {step: 1}, animation: {easeInOut: 0.9s}}
          - {at: 4.8s, set: {step: 2}, animation: {easeInOut: 0.9s}}
        view:
          - code: {text: "${versions[step]}", language: python, window: true, title: total.py, lineNumbers: true, progress: typed, tags: {next: n + 1}}
            modifiers: [{font: {size: 30}}]
          - highlight: {around: next, kind: underline}
            show: {at: 2s}

      - duration: 5s
        state: {formula: '2S = n(n + 1)', written: 0}
        timeline:
          - {at: 0.3s, set: {written: 1}, animation: {linear: 1.2s}}
          - {at: 2.4s, set: {formula: 'S = \frac{n(n + 1)}{\color{orange}2}'}, animation: {easeInOut: 1s}}
        view: {math: {formula: "${formula}", progress: written}, modifiers: [{font: {size: 72}}]}

      - duration: 4.5s
        state: {cached: false}
        timeline: [{at: 1.8s, set: {cached: true}, animation: smooth}]
        view:
          diagram:
            direction: right
            nodes: [Input, {id: Cache, if: cached, tint: orange}, {id: sum, view: {math: '\sum_{k=1}^n k'}}, {id: Answer, tint: green}]
            edges: [[Input, sum], [sum, Answer], {from: Input, to: Cache, dash: [4, 6]}, [Cache, Answer, hit]]
          modifiers: [{font: {size: 28}}]

      - duration: 4.5s
        state: {order: Method}
        timeline: [{at: 2s, set: {order: Microseconds}, animation: smooth}]
        view: {table: {rows: "sort(timings, order)"}, modifiers: [{font: {size: 30}}]}
