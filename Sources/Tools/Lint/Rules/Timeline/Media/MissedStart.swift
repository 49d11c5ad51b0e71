import FlipbookAssets
import FlipbookCore
import FlipbookDriver

struct MissedStart: MediaRule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "missed-start", .warning,
    reason: """
      A clip plays by its slide's clock, whether or not it is there. One that `show` or `if` brings in later is \
      already under way, or over.
      """,
    hint: "give the clip an `at`: the time of its arrival, or 0 if this is meant",
    triggering: [RuleExample(playing: "body: {video: clip.y4m, show: {at: 1s}}")],
    passing: [
      RuleExample(playing: "body: {video: {file: clip.y4m, at: 1s}, show: {at: 1s}}"),
      RuleExample(playing: "body: {video: {file: clip.y4m, at: 0}, show: {at: 1s}}"),
      RuleExample(playing: "body: {video: {file: clip.y4m, loop: true}, show: {at: 1s}}"),
      RuleExample(
        playing: "body: {sequence: [{duration: 1.05s, view: {text: Hi}}, {duration: 1s, view: {video: clip.y4m}}]}"),
    ])

  func check(_ audioSegments: [AudioSegment], in compiled: CompiledScene) -> [Diagnostic] {
    var seen: Set<Digest> = []
    return audioSegments.filter { seen.insert($0.cue.digest).inserted }.compactMap { segment in
      let cue = segment.cue
      let missed = segment.from - segment.cue.playback.start
      guard cue.isClip, !cue.written.hasStart, !cue.playback.loops, missed > 1 / compiled.frameRate.value else {
        return nil
      }
      return finding(
        "this clip has been playing for \(missed.roughSeconds) when it arrives",
        hint:
          "add `at: \(Fraction(approximating: missed).value.plainText)s` to start it then, or `at: 0` if this is meant",
        at: cue.span)
    }
  }
}
