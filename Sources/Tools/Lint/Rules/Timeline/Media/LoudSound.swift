import FlipbookAssets
import FlipbookCore
import FlipbookDriver

struct LoudSound: MediaRule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "loud-sound", .warning,
    reason: """
      Sounds add up to more than 1 dB over full scale. The mix is turned down there so that it does not clip, \
      which can be heard as pumping.
      """,
    hint: "lower the `volume` of what plays together",
    triggering: [RuleExample(playing: "audio: [tone.wav, {file: tone.wav, volume: 2}]\nbody: {text: Hi}")],
    passing: [RuleExample(playing: "audio: [tone.wav, {file: tone.wav, volume: 0.5}]\nbody: {text: Hi}")])

  func check(_ audioSegments: [AudioSegment], in compiled: CompiledScene) throws -> [Diagnostic] {
    let soundtrack = compiled.soundtrack(of: audioSegments)
    guard !soundtrack.isSilent, compiled.canvas.loudness == nil,
      let warning = try soundtrack.mix(frames: 0..<compiled.frameCount, write: { _ in })
    else {
      return []
    }
    return [warning]
  }
}
