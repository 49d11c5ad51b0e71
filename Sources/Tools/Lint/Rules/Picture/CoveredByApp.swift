import FlipbookCore

struct CoveredByApp: PictureRule {
  /// As shares of the canvas. The apps differ, and change, so these are what TikTok, Reels and Shorts all cover.
  private static let areas: [(name: String, rect: Rect)] = [
    ("top bar", Rect(x: 0, y: 0, width: 1, height: 0.08)), ("description", Rect(x: 0, y: 0.83, width: 1, height: 0.17)),
    ("buttons", Rect(x: 0.89, y: 0.48, width: 0.11, height: 0.35)),
  ]

  let declaration: RuleDeclaration = RuleDeclaration(
    "covered-by-app", .warning,
    reason: """
      Apps for short videos lay their own controls over a 9:16 picture: the top 8%, the bottom 17%, and the right 11% \
      of its lower half. Text there is checked if the scene has captions.
      """,
    hint: "move it towards the middle", triggering: [example(padding: 20)], passing: [example(padding: 90)])

  func check(_ sampled: SampledFrames) -> [Diagnostic] {
    let canvas = sampled.bounds
    guard abs(canvas.width / canvas.height - 9.0 / 16) < 0.02, sampled.texts.contains(where: { $0.name == "captions" })
    else { return [] }
    return sampled.textsInPicture.compactMap { track in
      Self.areas.lazy.compactMap { name, share in
        let area = Affine.scale(x: canvas.width, y: canvas.height).bounds(of: share)
        return track.firstLasting {
          !sampled.isOrnament($0.placement)
            && !$0.placement.bounds.inset(by: $0.placement.fontSize / 10).intersection(area).isEmpty
        }
        .map {
          finding(
            "\($0.quote) lies under the \(name) of short-video apps at \(sampled.time(of: $0.frame))", at: track.span)
        }
      }.first
    }
  }

  private static func example(padding: Int) -> RuleExample {
    RuleExample(
      "canvas: {width: 180, height: 320, fps: 10}\nbody: {captions: talk.srt, modifiers: [{frame: {maxHeight: infinity, alignment: bottom}}, {padding: {bottom: \(padding)}}]}",
      files: ["talk.srt": "1\n00:00:00,000 --> 00:00:02,000\nHello"])
  }
}
