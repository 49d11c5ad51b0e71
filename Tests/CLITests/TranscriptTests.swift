import Foundation
import Testing

/// whisper.cpp 1.8 wrote these files from a synthetic voice, whose three sentences start at 0.51 s, 3.45 s and 5.91 s.
@Suite struct TranscriptTests {
  private static let tests = URL(filePath: #filePath).deletingLastPathComponent().deletingLastPathComponent()

  private func workspace(_ transcript: String) throws -> Workspace {
    let space = try Workspace(scene: "")
    let text =
      transcript.hasPrefix("{")
      ? transcript : try String(contentsOf: Self.tests.appending(path: transcript), encoding: .utf8)
    try space.files.write("speech.json", text)
    return space
  }

  private func start(of phrase: String, in space: Workspace) throws -> Double {
    try space.write(
      "{color: black, show: {at: \"spoken(speech, \(phrase))\", animation: none}}", canvas: "fps: 50, duration: 9",
      "params: {speech: {file: speech.json}}")
    return Double(try #require(space.colors().firstIndex { $0[0] == 0 })) / 50
  }

  @Test(arguments: [
    ("DocsTests/Fixtures/speech.json", 0.17), ("CLITests/Transcripts/words.json", 0.52),
    ("CLITests/Transcripts/plain.json", 0.52),
  ])
  func phrasesAreFoundInWhatWhisperCppWrote(file: String, tolerance: Double) throws {
    let space = try workspace(file)
    for (phrase, time) in [("'first MIX'", 0.51), ("'knead the dough'", 3.45), ("'Then, let'", 5.91)] {
      #expect(try abs(start(of: phrase, in: space) - time) < tolerance, "\(phrase)")
    }
    #expect(try start(of: "'dough', 2", in: space) > 5.91)
    try space.write("{captions: speech.json}")
    try space.succeed("flipbook render scene.yaml -o null --subtitles out.vtt")
    let lines = try space.succeed("cat out.vtt").text.split(separator: "\n")
    #expect(lines.count == 10 && lines[0] == "WEBVTT" && lines[6] == "Knead the dough for 10 minutes.")
  }

  /// Whisper, WhisperX, which gives a numeral no time, and OpenAI's service.
  @Test(arguments: [
    #"{"segments": [{"start": 1, "end": 4, "text": " Bake 20 minutes.", "words": [{"word": " Bake", "start": 1}, {"word": " 20", "start": 2}, {"word": " minutes.", "start": 3.5}]}]}"#,
    #"{"segments": [{"start": 1, "end": 4, "text": " Bake 20 minutes.", "words": [{"word": "Bake", "start": 1}, {"word": "20"}, {"word": "minutes.", "start": 3.5}]}]}"#,
    #"{"segments": [{"start": 1, "end": 4, "text": "Bake 20 minutes."}], "words": [{"word": "Bake", "start": 1}, {"word": "minutes", "start": 3.5}]}"#,
  ])
  func wordTimesComeFromEachDialect(json: String) throws {
    #expect(try start(of: "'minutes'", in: workspace(json)) == 3.5)
  }

  @Test(arguments: [
    ("'need the doe'", "the nearest is `Knead the dough`"), ("'dough', 3", "is spoken 2 times"),
    ("'do'", "is not spoken"),
  ])
  func aPhraseThatIsNotThereIsAnError(phrase: String, message: String) throws {
    let space = try workspace("DocsTests/Fixtures/speech.json")
    try space.write(
      "{color: black, show: {at: \"spoken(speech, \(phrase))\"}}", "params: {speech: {file: speech.json}}")
    #expect(try space.run("flipbook render scene.yaml -o null").errors.contains(message))
  }

  @Test func aDecimalIsNotAWholeNumberAndAZeroByteIsHarmless() throws {
    let space = try workspace(
      #"{"segments": [{"start": 1, "end": 2, "text": "3.5 a\u0000b"}, {"start": 4, "end": 5, "text": "35"}]}"#)
    try space.write(
      "[{captions: speech.json}, {color: red, modifiers: [{frame: {width: \"spoken(speech, '35') * 10 + spoken(speech, '3.5')\", height: 1}}, {tag: a}]}]",
      "params: {speech: {file: speech.json}}")
    #expect(try space.succeed("flipbook inspect scene.yaml --time 1.5").text.contains(", 41, 1]"))
  }

  @Test func aChinesePhraseMayStartInsideAWord() throws {
    let space = try workspace(
      #"{"segments": [{"start": 1, "end": 5, "text": "今日天気", "words": [{"word": "今日天気", "start": 1, "end": 5}]}]}"#)
    try space.write(
      "{color: red, modifiers: [{frame: {width: \"10 * spoken(speech, '天気')\", height: 1}}, {tag: a}]}",
      "params: {speech: {file: speech.json}}")
    #expect(try space.succeed("flipbook inspect scene.yaml --time 0").text.contains(", 30, 1]"))
  }

  @Test func subtitlesAreWrittenAsTheyWereTimedAndNeverOverTheirSource() throws {
    let space = try Workspace(scene: "")
    try space.files.write("a.srt", "1\n00:00:01,000 --> 00:00:03,000\nAb cd ef gh\n")
    try space.write(
      "{sequence: [{duration: 1, view: spacer}, {duration: 3, view: {captions: {file: a.srt, at: 0.5, maxWords: 2}}}]}")
    try space.succeed("flipbook render scene.yaml -o null --frames 30..119 --subtitles b.srt")
    #expect(
      try space.succeed("cat b.srt").text
        == "1\n00:00:01,500 --> 00:00:02,500\nAb cd\n\n2\n00:00:02,500 --> 00:00:03,000\nef gh\n")
    #expect(try space.run("flipbook render scene.yaml -o null --subtitles a.srt").errors.contains("would replace"))
  }
}
