import FlipbookScene

extension BuiltInDefinition {
  static let flip: BuiltInDefinition = BuiltInDefinition(
    .transition, "flip", "Turns like a card: in from edge on, and on in the same direction as it leaves.",
    example: "flip",
    source: """
      params:
        axis: {options: [x, y], default: y, doc: What it turns about.}
      modifiers:
        - rotation3DEffect: {angle: (-90 if inserting else 90) * progress, axis: axis, perspective: 0.5}
      """)
}
