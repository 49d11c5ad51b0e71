# 2,000 glyphs, each turning about its own centre.
canvas: {width: 1920, height: 1080, fps: 30, duration: 2s, background: black}
params:
  words: SphinxOfBlackQuartzJudgeMyVow0123456789PackMyBoxes
body:
  forEach:
    in: range(20)
    as: row
    view:
      text: ${words}${words}
      modifiers:
        - font: {size: 30, design: monospaced}
        - foregroundStyle: white
        - textRenderer: {progress: 1, modifiers: [{rotationEffect: time * 90 + index * 7 + row * 11}]}
        - position: {x: 960, y: 65 + row * 50}
