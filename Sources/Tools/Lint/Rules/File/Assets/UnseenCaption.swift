struct UnseenCaption: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unseen-caption", .warning,
      reason: "A subtitle file has no cues, or a cue that ends at the moment it starts.",
      hint: "correct its times, or export the subtitles again",
      triggering: [
        RuleExample("body: {captions: talk.srt}", files: ["talk.srt": "1\n00:00:01,000 --> 00:00:01,000\nHello"]),
        RuleExample("body: {captions: talk.vtt}", files: ["talk.vtt": "WEBVTT"]),
      ],
      passing: [
        RuleExample("body: {captions: talk.srt}", files: ["talk.srt": "1\n00:00:01,000 --> 00:00:02,000\nHello"])
      ])
  }
}
