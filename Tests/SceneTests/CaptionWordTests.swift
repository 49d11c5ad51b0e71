import FlipbookCore
import Testing

struct CaptionWordTests {
  private func stage(_ keys: String) throws -> Stage {
    let scratch = try Scratch()
    try scratch.write("a.vtt", "WEBVTT\n\n00:00.000 --> 00:03.000\nOne <00:01.000>two <00:02.000>three")
    return try Stage(
      source: "canvas: {width: 200, height: 60}\nbody: {captions: {file: a.vtt, \(keys)}}",
      path: scratch.path("scene.yaml"))
  }

  @Test func dressingMovesNoLetter() throws {
    let dressed = try stage("word: [{padding: 9 if spoken else 0}, {background: {content: clear, in: capsule}}]")
    #expect(try dressed.frame(at: 1.5).distance(to: stage("").frame(at: 1.5)) <= 2)
  }

  @Test func eachWordKnowsItsPhaseAndAnimatesToTheNext() throws {
    func ink(_ opacity: String, at time: Double) throws -> Double {
      try stage("word: [{opacity: \(opacity)}], wordAnimation: {linear: 0.4}").frame(at: time).ink.area
    }
    let words = try (0..<3).map { try ink("1 if index == \($0) else 0", at: 0) }
    let shown = try ["past", "spoken", "upcoming"].map { try ink("1 if \($0) else 0", at: 1.5) }
    #expect(isClose(shown, words, within: 0.5))
    #expect(try isClose([ink("1 if spoken else 0", at: 1.1)], [0.75 * words[0] + 0.25 * words[1]], within: 1.5))
  }

  @Test func aBackgroundFadesToTheSpokenWord() throws {
    let stage = try stage(
      "word: [{background: {content: \"'#f00' if spoken else clear\", in: capsule}}], wordAnimation: {linear: 0.4}")
    let (first, second) = (try stage.frame(at: 0.9).redBounds, try stage.frame(at: 1.9).redBounds)
    #expect(
      try first.maxX < second.minX + 0.3 * second.height
        && isClose(stage.frame(at: 1.2).redBounds.numbers, first.union(second).numbers, within: 2.5))
  }
}
