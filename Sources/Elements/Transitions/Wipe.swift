import FlipbookScene

extension BuiltInDefinition {
  static let wipe: BuiltInDefinition = BuiltInDefinition(
    .transition, "wipe", "Is uncovered from an edge, and covered towards it again, without moving.",
    example: "wipe: leading",
    source: """
      params:
        edge: {options: [top, leading, bottom, trailing], default: leading, doc: The edge that shows first.}
      modifiers:
        - clipShape:
            polyline:
              closed: true
              # The sides that do not move lie far out, so that a shadow is not cut.
              points: >-
                [[-9, -9], [1 - progress, -9], [1 - progress, 10], [-9, 10]] if edge == leading else
                [[progress, -9], [10, -9], [10, 10], [progress, 10]] if edge == trailing else
                [[-9, -9], [10, -9], [10, 1 - progress], [-9, 1 - progress]] if edge == top else
                [[-9, progress], [10, progress], [10, 10], [-9, 10]]
      """)
}
