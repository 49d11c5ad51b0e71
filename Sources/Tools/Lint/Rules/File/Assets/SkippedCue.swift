struct SkippedCue: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "skipped-cue", .warning,
      reason:
        "A cue of a subtitle file has times that cannot be read, or that run backwards. The other cues still show.",
      hint: "correct the line that the message names",
      triggering: [
        RuleExample("body: {captions: talk.srt}", files: ["talk.srt": Self.file(secondEnd: "00:00:01,500")])
      ],
      passing: [RuleExample("body: {captions: talk.srt}", files: ["talk.srt": Self.file(secondEnd: "00:00:03,000")])])
  }

  private static func file(secondEnd: String) -> RuleExample.File {
    "1\n00:00:01,000 --> 00:00:02,000\nHello\n\n2\n00:00:02,000 --> \(secondEnd)\nAgain"
  }
}
