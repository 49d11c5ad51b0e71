import FlipbookCore

struct CoveredText: PictureRule {
  private static let mostTexts: Int = 100

  let declaration: RuleDeclaration = RuleDeclaration(
    "covered-text", .warning,
    reason: """
      Text that rests with whole letters under another view, and is never seen without it, cannot be read. \
      Text that a dialog or a slide covers later does not count.
      """,
    hint: "move the two apart, or put the text later in its `zstack`",
    triggering: ["body: {zstack: [{text: Departures}, {color: red, modifiers: [{offset: {x: 170}}]}]}"],
    passing: [
      "body: {zstack: [{color: yellow, modifiers: [{offset: {x: 170}}]}, {text: Departures}]}",
      "body: {zstack: [{text: Departures}, {color: red, show: {at: 1s}, modifiers: [{offset: {x: 170}}]}]}",
      "body: {zstack: [{text: Departures}, {color: red, modifiers: [{frame: {height: 2}}]}]}",
      "body: {text: Departures, modifiers: [{mask: {color: black, modifiers: [{offset: {x: 30}}]}}]}",
    ])

  func check(_ sampled: SampledFrames) throws -> [Diagnostic] {
    try sampled.texts.filter { !$0.isScrolled }.spread(atMost: Self.mostTexts).compactMap { track in
      let moments = track.rests.filter { !$0.travels }.flatMap(\.samples).filter(\.isInPicture)
      guard let first = moments.first, let last = moments.last else { return nil }
      var partly: (sample: LeafSample, share: Double)?
      for sample in moments.spread(atMost: 3) + [first, last] {
        guard let share = try coveredShare(of: track, at: sample, in: sampled), share > 0 else { return nil }
        if share < 1, sample.frame < partly?.sample.frame ?? .max { partly = (sample, share) }
      }
      return partly.map {
        finding(
          "another view covers \(($0.share * 100).rounded().plainText)% of the letters of \($0.sample.quote) at "
            + sampled.time(of: $0.sample.frame), at: track.span)
      }
    }
  }

  /// `nil` where a mask or an effect may be what hides them.
  private func coveredShare(of track: LeafHistory, at sample: LeafSample, in sampled: SampledFrames) throws -> Double? {
    let placement = sample.placement
    guard placement.isPlain, placement.opacity > 0.5, !sampled.isOrnament(placement) else { return nil }
    let still = try sampled.still(at: sample.frame)
    let boxes = still.glyphBoxes(of: track.id).filter { $0.intersection(placement.reach).area > 0.9 * $0.area }
    let glyphs = try GlyphMask(of: track.id, boxes: boxes.spread(atMost: 40), in: still, sampled).glyphs
    // Letters that a text renderer has faded are not covered.
    guard !glyphs.isEmpty, still.glyphBoxes(of: track.id).count == placement.glyphCount else { return nil }
    return Double(glyphs.count { $0.strength < 0.02 }) / Double(glyphs.count)
  }
}
