import FlipbookScene

extension BuiltInDefinition {
  static let label: BuiltInDefinition = BuiltInDefinition(
    .view, "label", "A symbol and a title on one baseline, in the font and the style around them.",
    example: "{label: {title: Saved, symbol: star.fill}, modifiers: [{font: title}]}",
    source: """
      params:
        title: {type: string, doc: The words.}
        symbol: {type: string, doc: As for `symbol`.}
      body:
        hstack:
          alignment: firstTextBaseline
          spacing: 0
          children: [{symbol: "${symbol}"}, {text: " "}, {text: "${title}"}]
      """)
}
