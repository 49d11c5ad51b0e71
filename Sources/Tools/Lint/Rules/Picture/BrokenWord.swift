import FlipbookCore

struct BrokenWord: PictureRule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "broken-word", .warning,
    reason: """
      A word that is wider than its line wraps between two letters, with no hyphen. \
      A break at a hyphen or a soft hyphen, or in a script without spaces, does not count.
      """,
    hint: "give it more room or a smaller `font`, or add `lineLimit: 1` and `minimumScaleFactor: 0.5`",
    triggering: [
      "body: {text: Congratulations, modifiers: [{font: {size: 60}}]}",
      "body: {text: To all a happy anniversary, modifiers: [{frame: {width: 60}}]}",
    ],
    passing: [
      "body: {text: Congratulations, modifiers: [{font: {size: 60}}, {lineLimit: 1}, {minimumScaleFactor: 0.5}]}",
      "body: {text: Well done everybody, modifiers: [{font: {size: 50}}]}",
      "body: {text: Record-breaking, modifiers: [{font: {size: 60}}]}",
      "body: {text: \"Congratu\\u00ADlations\", modifiers: [{font: {size: 60}}]}",
      "body: {text: \"One\\nTwo\"}",
    ])

  func check(_ sampled: SampledFrames) -> [Diagnostic] {
    sampled.texts.compactMap { track in
      track.firstLasting { $0.breaksWord && $0.isInPicture }.map {
        finding("a word of \($0.quote) breaks across lines at \(sampled.time(of: $0.frame))", at: track.span)
      }
    }
  }
}
