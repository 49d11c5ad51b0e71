import FlipbookAssets
import FlipbookCore

struct FastCaption: PictureRule {
  private static let charactersPerSecond: Double = 25
  /// A page of a few words may flash by, so the pace is taken over at least this many characters.
  private static let leastCharacters: Int = 60

  let declaration: RuleDeclaration = RuleDeclaration(
    "fast-caption", .warning,
    reason: "Captions run at more than 25 characters a second, over 60 characters or more. Few viewers read so fast.",
    hint: "correct their times, shorten them, or slow the voice", triggering: [example(until: 1)],
    passing: [example(until: 3)])

  func check(_ sampled: SampledFrames) -> [Diagnostic] {
    Dictionary(grouping: sampled.texts.filter { $0.caption != nil }, by: \.span).compactMap { span, tracks in
      let captions = tracks.compactMap { track in
        track.caption.map { (time: track.samples.first?.frame ?? 0, caption: $0) }
      }.sorted { $0.time < $1.time }
      for first in captions.indices {
        var (count, seconds) = (0, 0.0)
        for (_, caption) in captions[first...] where count < Self.leastCharacters {
          count += caption.words.reduce(0) { $0 + $1.text.count + $1.gap.count }
          seconds += caption.end - caption.start
        }
        guard count >= Self.leastCharacters, Double(count) > Self.charactersPerSecond * seconds else { continue }
        return finding(
          "from \(sampled.time(of: captions[first].time)), captions show \(count) characters in \(seconds.roughSeconds)",
          at: span)
      }
      return nil
    }
  }

  private static func example(until end: Int) -> RuleExample {
    RuleExample(
      "body: {captions: talk.srt}",
      files: [
        "talk.srt":
          "1\n00:00:00,000 --> 00:00:0\(end),000\nThe last train leaves at midnight from platform nine, so hurry"
      ])
  }
}
