extension Template {
  static func themeScene(theme: String, rows: String) -> String {
    #"""
    # This writes a video for each row of the table, on each canvas:
    #   flipbook render SCENE --data \#(rows) -o 'out/{slug}-{canvas}.mp4'
    import: \#(theme)
    canvas: {duration: 4s}
    params:                         # a column replaces the param of its name, here or in the theme
      title: How the Moon was made
      day: {type: date, default: 2027-03-04}
    body:
      page:
        kicker: ${format(day, '%A %-d %B')}
        content: {text: "${title}", modifiers: [headline]}
    """#
  }

  static let themeFile: String = #"""
    # What all your scenes share. Each names this file under `import`.
    flipbook: 1
    canvases:                       # the first is the default, and --canvas picks another
      wide: {width: 960, height: 540, scale: 2, background: "#17123a", colorScheme: dark}
      tall: {width: 540, height: 960, scale: 2, background: "#17123a", colorScheme: dark}
    params:
      accent: {type: color, default: "#ffb84d"}
    effects:
      headline:
        modifiers:
          - font: {size: 56 if canvas.name == 'tall' else 80, weight: bold, design: serif}
          - textRenderer: {by: word, modifiers: [{offset: {y: 26 * (1 - progress)}}, {opacity: progress}]}
    components:
      page:
        params: {kicker: {type: string}, content: {type: view}}
        body:
          vstack:
            alignment: leading
            spacing: 18
            children:
              - {text: "${upper(kicker)}", modifiers: [{font: {size: 22, weight: bold}}, {tracking: 3}, {foregroundStyle: accent}]}
              - slot: content
              - {capsule: {fill: accent}, modifiers: [{frame: {width: "120 * smoothstep(0, 1, time)", height: 6}}]}
          modifiers: [{frame: {maxWidth: infinity, alignment: leading}}, {padding: 72}]
    """#

  static let themeRows: String = #"""
    slug,day,title,accent
    moon,2027-03-04,How the Moon was made,#ffb84d
    bees,2027-03-11,The language of bees,#b8f261
    """#
}
