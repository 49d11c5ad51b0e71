import FlipbookCore
import FlipbookMedia
import FlipbookMovie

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

  func check(_ airings: [Airing], in movie: Movie) throws -> [Diagnostic] {
    let soundtrack = movie.soundtrack(of: airings)
    guard !soundtrack.isSilent, let warning = try soundtrack.mix(frames: 0..<movie.frameCount, write: { _ in }) else {
      return []
    }
    return [warning]
  }
}
