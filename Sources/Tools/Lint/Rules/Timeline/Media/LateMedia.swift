import FlipbookAssets
import FlipbookCore
import FlipbookDriver

struct LateMedia: MediaRule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "late-media", .warning,
    reason: "A clip or a track that starts after it has left, or after the scene's end, never plays.",
    hint: "lower `at`, which inside a slide counts from the slide's start",
    triggering: [
      RuleExample(playing: "audio: [{file: tone.wav, at: 5s}]\nbody: {text: Hi}"),
      RuleExample(playing: "body: {video: {file: clip.y4m, at: 2s}, show: {until: 1s, animation: none}}"),
    ],
    passing: [RuleExample(playing: "audio: [{file: tone.wav, at: 1s}]\nbody: {text: Hi}")])

  func check(_ audioSegments: [AudioSegment], in compiled: CompiledScene) -> [Diagnostic] {
    let played = Set(audioSegments.filter { $0.cue.playback.start < $0.until }.map(\.cue.span))
    return audioSegments.reversed().filter { !played.contains($0.cue.span) }.map {
      let end = $0.until < compiled.end ? "it leaves" : "the scene ends"
      return finding(
        "this \($0.cue.noun) starts at \($0.cue.playback.start.roughSeconds), but \(end) at \($0.until.roughSeconds)",
        at: $0.cue.span)
    }
  }
}
