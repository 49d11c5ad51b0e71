import FlipbookScene

// SwiftUI's own transitions.
extension BuiltInDefinition {
  static let opacity: BuiltInDefinition = BuiltInDefinition(
    .transition, "opacity", "Fades. Views play it unless they name another.", example: "opacity",
    source: "modifiers: [{opacity: 1 - progress}]")

  static let identity: BuiltInDefinition = BuiltInDefinition(
    .transition, "identity", "Appears and vanishes at once.", example: "identity", source: "modifiers: []")

  static let scale: BuiltInDefinition = BuiltInDefinition(
    .transition, "scale", "Grows from a scale, without fading.", example: "scale: {scale: 0, anchor: bottom}",
    source: """
      params:
        scale: {type: number, default: 0, doc: The scale when it is away.}
        anchor: {type: point, default: center, doc: The unit point that stays put.}
      modifiers:
        - scaleEffect:
            scale: max(0, mix(1, scale, progress)) if scale >= 0 else mix(1, scale, progress)
            anchor: anchor
      """)

  static let offset: BuiltInDefinition = BuiltInDefinition(
    .transition, "offset", "Comes from an offset and goes back to it, without fading.", example: "offset: {y: 60}",
    source: """
      params:
        point: {type: point, default: [0, 0], doc: Both coordinates.}
        x: {type: number, default: point.x, doc: To the right.}
        y: {type: number, default: point.y, doc: Downward.}
      modifiers:
        - offset: [x * progress, y * progress]
      """)

  static let move: BuiltInDefinition = BuiltInDefinition(
    .transition, "move", "Comes from an edge and goes back to it, by its own width or height.", example: "move: bottom",
    source: """
      params:
        edge: {options: [top, leading, bottom, trailing], default: leading, doc: Where it is when away.}
      modifiers:
        - offset:
            x: progress * size.width * (1 if edge == trailing else -1 if edge == leading else 0)
            y: progress * size.height * (1 if edge == bottom else -1 if edge == top else 0)
      """)

  static let slide: BuiltInDefinition = BuiltInDefinition(
    .transition, "slide", "Comes from the leading edge and goes to the trailing one, by its own width.",
    example: "slide",
    movesOutgoingSlide: true,
    source: """
      modifiers:
        - offset:
            x: size.width * (-progress if inserting else progress)
      """)

  static let push: BuiltInDefinition = BuiltInDefinition(
    .transition, "push", "Comes from an edge and goes to the opposite one, fading.", example: "push: trailing",
    movesOutgoingSlide: true,
    source: """
      params:
        from: {options: [top, leading, bottom, trailing], default: trailing, doc: The edge that it comes from.}
      modifiers:
        - offset:
            x: (progress if inserting else -progress) * size.width * (1 if from == trailing else -1 if from == leading else 0)
            y: (progress if inserting else -progress) * size.height * (1 if from == bottom else -1 if from == top else 0)
        - opacity: 1 - progress
      """)

  static let blurReplace: BuiltInDefinition = BuiltInDefinition(
    .transition, "blurReplace", "Blurs, fades and scales a little.", example: "blurReplace",
    source: """
      params:
        configuration: {options: [downUp, upUp], default: downUp, doc: With `upUp` it grows as it leaves.}
      modifiers:
        - opacity: 1 - progress
        - blur: 7 * progress
        - scaleEffect: 1 + progress * (0.1 if configuration == upUp and not inserting else -0.1)
      """)
}
