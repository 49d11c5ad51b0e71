import FlipbookScene

extension BuiltInDefinition {
  static let textAppear: BuiltInDefinition = BuiltInDefinition(
    .transition, "textAppear", "The glyphs settle into focus one after another.", example: "textAppear",
    source: """
      params:
        by: {options: [glyph, word, line], default: glyph, doc: What arrives as one.}
        attribute: {type: string, default: "", doc: "If given, only spans with this attribute move, and the rest fades."}
      modifiers:
        - textRenderer:
            by: by
            attribute: ${attribute}
            progress: 1 - progress
            elementDuration: 0.4s
            totalDuration: 0.9s
            modifiers:
              - offset: {y: "-pow(1 - progress, 2) * size.height / 5"}
              - blur: pow(1 - progress, 2) * size.height / 6
              - opacity: progress
        # What is not text, such as a symbol beside it, would otherwise pop in.
        - opacity: remap(progress, 1, 0.8, 0, 1)
      """)
}
