import FlipbookAssets
import FlipbookCore
import FlipbookDriver

struct TrimPastEnd: MediaRule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "trim-past-end", .warning,
    reason: "A `trim` ends after its file does, so less plays than it says.",
    hint: "write `infinity` to play to the end",
    triggering: [
      RuleExample(playing: "body: {video: {file: clip.y4m, trim: [1s, 5s]}}"),
      RuleExample(playing: "audio: {file: tone.wav, trim: [1s, 5s]}\nbody: {text: Hi}"),
    ],
    passing: [
      RuleExample(playing: "body: {video: {file: clip.y4m, trim: [1s, infinity]}}"),
      RuleExample(playing: "body: {video: {file: clip.y4m, trim: [1s, 2s]}}"),
    ])

  func check(_ audioSegments: [AudioSegment], in compiled: CompiledScene) -> [Diagnostic] {
    audioSegments.map(\.cue).compactMap { cue in
      // People round a file's length to a tenth of a second.
      guard let asked = cue.written.trimEnd, asked > cue.playback.part.upperBound + 0.05 else { return nil }
      return finding(
        "`trim` ends at \(asked.roughSeconds), but the file lasts \(cue.playback.part.upperBound.roughSeconds)",
        at: cue.span)
    }
  }
}
