import FlipbookScene

extension BuiltInDefinition {
  static let blurFade: BuiltInDefinition = BuiltInDefinition(
    .transition, "blurFade", "Melts away: out of focus, smaller and fainter.",
    example: "blurFade: {radius: 12, scale: 0.8}",
    source: """
      params:
        radius: {type: number, default: 18, range: [0, 4096], doc: The blur when it is away.}
        scale: {type: number, default: 0.9, doc: The scale when it is away.}
      modifiers:
        - blur: radius * progress
        - scaleEffect: mix(1, scale, progress)
        - opacity: 1 - progress
      """)
}
