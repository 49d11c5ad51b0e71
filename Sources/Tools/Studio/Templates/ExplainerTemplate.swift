extension Template {
  static func explainerScene(words: String) -> String {
    #"""
    canvas: {width: 960, height: 540, scale: 2, duration: 10s, background: "#0e1117", colorScheme: dark}
    # Record your voice, take the # off the next line, and put its transcript in place of the subtitles.
    # audio: voice.wav
    params:
      speech: {file: \#(words)}       # SRT, WebVTT, or the JSON of Whisper
      versions: ["total = sum(range(n + 1))", "total = n * (n + 1) // 2"]
      formulas: ['2S = n(n + 1)', 'S = \frac{n(n + 1)}{2}']
    state: {step: 0, target: ""}
    timeline:                       # each change waits for its words
      - {at: "spoken(speech, 'formula')", set: {step: 1}, animation: {easeInOut: 1s}}
      - {at: "spoken(speech, 'one step')", set: {target: Answer}, animation: {easeInOut: 1.2s}}
    body:
      zstack:
        - vstack:
            spacing: 44
            children:
              - code: {text: "${versions[step]}", language: python, window: true, progress: time}
              - math: ${formulas[step]}
                modifiers: [{frame: {height: 100}}]
              - diagram:
                  direction: right
                  nodes: [Input, {id: Loop, if: step == 0}, {id: Formula, if: step == 1, tint: orange}, Answer]
                  edges: [[Input, Loop], [Loop, Answer], [Input, Formula], [Formula, Answer]]
        - highlight: {around: Answer}      # a node's id is its tag
          if: target != ''
      modifiers: [{font: {size: 32}}, {camera: {focus: "${target}", padding: 0 if target == '' else 200}}]
    """#
  }

  static let explainerWords: String = #"""
    1
    00:00:00,500 --> 00:00:03,000
    A loop adds the numbers one by one.

    2
    00:00:03,500 --> 00:00:08,000
    A formula gives the answer in one step.
    """#
}
