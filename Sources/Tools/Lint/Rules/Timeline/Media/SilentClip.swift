import FlipbookAssets
import FlipbookCore
import FlipbookDriver

struct SilentClip: MediaRule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "silent-clip", .warning,
    reason: "A clip is given a `volume`, but its file has no sound.",
    hint: "export it with its sound, or remove `volume`",
    triggering: [RuleExample(playing: "body: {video: {file: clip.y4m, volume: 0.5}}")],
    passing: [
      RuleExample(playing: "body: {video: clip.y4m}"),
      RuleExample(playing: "body: {video: {file: clip.y4m, volume: 0}}"),
    ])

  func check(_ audioSegments: [AudioSegment], in compiled: CompiledScene) -> [Diagnostic] {
    audioSegments.filter { $0.cue.written.hasVolume && $0.cue.file.sound == nil && $0.volumes.contains { $0 > 0 } }.map
    {
      finding("`\($0.cue.file.path)` has no sound for `volume` to change", at: $0.cue.span)
    }
  }
}
