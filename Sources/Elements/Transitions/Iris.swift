import FlipbookScene

extension BuiltInDefinition {
  static let iris: BuiltInDefinition = BuiltInDefinition(
    .transition, "iris", "Shows through a circle that opens from its centre to its corners.", example: "iris",
    source: """
      active:
        - clipShape: {circle: {diameter: 0}}
      identity:
        - clipShape: {circle: {diameter: "hypot(size.width, size.height)"}}
      """)
}
