import FlipbookCore

struct TruncatedText: PictureRule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "truncated-text", .warning,
    reason:
      "Text that does not fit its room or its `lineLimit` ends in an ellipsis, and a viewer cannot ask for the rest.",
    hint: "give it more room or lines, shorten it, or add `minimumScaleFactor: 0.7`",
    triggering: [
      "body: {text: The last train leaves at midnight, modifiers: [{lineLimit: 1}, {frame: {width: 220}}]}",
      "body: {text: The last train leaves at midnight, modifiers: [{frame: {width: 100, height: 44}}]}",
    ],
    passing: [
      "body: {text: The last train leaves at midnight, modifiers: [{lineLimit: 2}, {frame: {width: 220}}]}",
      "body: {text: The last train, modifiers: [{lineLimit: 1}, {minimumScaleFactor: 0.5}, {frame: {width: 80}}]}",
      """
      state: {open: false}
      timeline: [{at: 1s, set: {open: true}}]
      body: {text: The last train leaves at midnight, modifiers: [{lineLimit: 1}, {frame: {width: 300 if open else 90}}]}
      """,
    ])

  func check(_ sampled: SampledFrames) -> [Diagnostic] {
    sampled.texts.compactMap { track in
      // A preview that opens up later has lost nothing.
      let shownWhole = Set(track.isDriven ? track.rests.filter { !$0.first.isTruncated }.map(\.first.words) : [])
      return track.firstLasting { $0.isTruncated && $0.isInPicture && !shownWhole.contains($0.words) }.map {
        finding("\($0.quote) is truncated at \(sampled.time(of: $0.frame))", at: track.span)
      }
    }
  }
}
