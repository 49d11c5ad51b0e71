import FlipbookScene

extension BuiltInDefinition {
  static let kenBurns: BuiltInDefinition = BuiltInDefinition(
    .view, "kenBurns", "A photo that fills its space and slowly zooms and pans, without ever showing an edge.",
    example: "kenBurns: {file: photo.png, to: topTrailing}",
    source: """
      params:
        file: {type: string, doc: "A picture, as for `image`."}
        zoom: {type: number, default: 1.15, range: [0.1, 10], doc: "Its size at the end against the start; under 1 zooms out."}
        from: {type: point, default: center, doc: The unit point of the photo that is favoured at the start.}
        to: {type: point, default: from, doc: The one at the end.}
        progress:
          type: number
          default: time / max(duration, 1e-3)
          doc: From 0 to 1. Without it, the move lasts the slide and goes on through the next one's transition.
      body:
        let:
          # A constant ratio a second looks like a constant speed.
          scale: max(1, pow(zoom, animated(progress)) / min(zoom, 1))
          aim: mix(from, to, animated(progress))
          focus: "[clamp(aim.x, 0, 1), clamp(aim.y, 0, 1)]"
        image: {file: "${file}", resizable: true}
        modifiers:
          - scaledToFill
          - scaleEffect: {scale: scale, anchor: focus}
          # These two offsets bring the photo's unit point onto the same one of the frame.
          - offset: ["(0.5 - focus[0]) * size.width", "(0.5 - focus[1]) * size.height"]
          - frame: {minWidth: 0, maxWidth: infinity, minHeight: 0, maxHeight: infinity}
          - offset: ["(focus[0] - 0.5) * size.width", "(focus[1] - 0.5) * size.height"]
          - clipped
      """)
}
