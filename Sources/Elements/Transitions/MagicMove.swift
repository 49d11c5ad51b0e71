import FlipbookScene

extension BuiltInDefinition {
  static let magicMove: BuiltInDefinition = BuiltInDefinition(
    .transition, "magicMove",
    "Between slides, carries each view to the one with the same `tag` or `matchedGeometry`, and fades the rest.",
    example: "magicMove", matchesTags: true, source: "modifiers: [{opacity: 1 - progress}]")
}
