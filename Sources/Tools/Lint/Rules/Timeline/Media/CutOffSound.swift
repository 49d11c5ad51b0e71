import FlipbookAssets
import FlipbookCore
import FlipbookDriver

struct CutOffSound: MediaRule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "cut-off-sound", .warning,
    reason: "A track is still playing when its slide or the scene ends, and stops dead.",
    hint: "add `fadeOut`, give it a `trim` that fits, or allow it more time",
    triggering: [
      RuleExample(playing: "audio: [{file: tone.wav, at: 2s}]\nbody: {text: Hi}"),
      RuleExample(playing: "audio: [{file: tone.wav, loop: true}]\nbody: {text: Hi}"),
      RuleExample(
        playing: """
          body:
            sequence:
              - {duration: 0.5s, view: {text: One}, audio: tone.wav}
              - {duration: 2s, view: {text: Two}, animation: {linear: 0.2s}}
          """),
    ],
    passing: [
      RuleExample(playing: "audio: [{file: tone.wav, at: 2s, fadeOut: 0.5s}]\nbody: {text: Hi}"),
      RuleExample(playing: "audio: [{file: tone.wav, at: 2s, trim: [0, 1s]}]\nbody: {text: Hi}"),
      RuleExample(playing: "audio: [{file: tone.wav, at: 2s, volume: 3 - time}]\nbody: {text: Hi}"),
    ])

  func check(_ audioSegments: [AudioSegment], in compiled: CompiledScene) -> [Diagnostic] {
    audioSegments.compactMap { segment in
      let cue = segment.cue
      let left = segment.cue.playback.end - segment.until
      let hasFaded = segment.volumes.last ?? 0 <= (segment.volumes.max() ?? 0) / 10
      guard !cue.isClip, cue.fades.out == 0, !hasFaded, left > 0.1, cue.playback.start < segment.until else {
        return nil
      }
      let rest = left.isFinite ? ", with \(left.roughSeconds) still to play" : ""
      return finding("this track is cut off at \(segment.until.roughSeconds)" + rest, at: cue.span)
    }
  }
}
