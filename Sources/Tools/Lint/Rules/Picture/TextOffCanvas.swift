import FlipbookCore

struct TextOffCanvas: PictureRule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "text-off-canvas", .warning,
    reason: """
      Text that comes to rest across the canvas's edge, or beyond it, cannot be read whole. \
      A marquee, a scroll view's content and text that waits to slide in do not count.
      """,
    hint: "move it inward, make it smaller, or let it wrap",
    triggering: [
      "body: {text: Midnight express, modifiers: [{offset: {x: 140}}]}",
      "body: {vstack: [{forEach: {in: range(14), view: {text: 'Row ${index}'}}}]}",
      "body: {text: Midnight express, modifiers: [{font: {size: 60}}, fixedSize, {scaleEffect: 1 + sin(time * 9) / 9}]}",
      """
      state: {x: 400}
      timeline: [{at: 1s, set: {x: 140}}]
      body: {text: Midnight express, modifiers: [{offset: {x: x}}]}
      """,
    ],
    passing: [
      "body: {text: Midnight express, modifiers: [{offset: {x: 40}}]}",
      "body: {text: The last train leaves at midnight from platform nine, modifiers: [fixedSize, {offset: {x: -60 * time}}]}",
      "body: {text: Midnight, show: {at: 1s, until: 2s}, modifiers: [{transition: {offset: {x: 400}}}]}",
      "body: {text: '2049', modifiers: [{font: {size: 200}}, fixedSize, {opacity: 0.08}]}",
      """
      state: {x: 160}
      timeline: [{at: 1s, set: {x: 0}}]
      body: {text: Midnight express, modifiers: [{offset: {x: x}}]}
      """,
    ])

  func check(_ sampled: SampledFrames) -> [Diagnostic] {
    sampled.textsInPicture.compactMap { track in
      // What a clip takes first is `clipped-text`.
      ClippedInterval(of: track, in: sampled) {
        $0.bounds.overhang(beyond: $0.window).length > $0.fontSize / 10 ? nil : sampled.bounds
      }
      .map {
        finding(
          "\($0.sample.quote) runs \($0.lengthText) off the \($0.side) of the canvas at \(sampled.time(of: $0.sample.frame))",
          hint: track.overflowHint, at: track.span)
      }
    }
  }
}
