struct UnreadableMedia: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unreadable-media", .error,
      reason: """
        A clip or a sound is damaged or cut short, is a playlist, or lacks the video or the sound that it is named for.
        """,
      hint: "export it again",
      triggering: [
        RuleExample("body: {video: clip.mp4}", files: ["clip.mp4": "404 Not Found"]),
        RuleExample(playing: "body: {video: tone.wav}"),
        RuleExample(playing: "audio: [clip.y4m]\nbody: {text: Hi}"),
      ],
      passing: [RuleExample(playing: "body: {video: clip.y4m}")])
  }
}
