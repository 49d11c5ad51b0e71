import FlipbookCore
import FlipbookMedia
import Testing

private func read(_ text: String) throws -> Subtitles { try Subtitles(SourceFile(path: "t", saved: Array(text.utf8))) }
private func words(_ text: String) throws -> [Subtitles.Word] {
  try read("00:00.000 --> 00:10.000\n" + text).cues[0].words
}

@Test(arguments: [
  "1\n00:00:01,000 --> 00:00:02,500\nTom & I\ngo\n\n2\n00:01:00,000 --> 01:00:00,000\n42\n",
  "\u{FEFF}1\r\n00:00:01,000 --> 00:00:02,500\r\n<i>Tom</i> &amp; I \r\n{\\an8}go\r\n2\r\n00:01:00,000-->01:00:00,000\r\n42",
  "2\n0:01:00.0 --> 1:00:00\n<font color=\"red\">42</font>\n\n\n1\n00:00:01,000 --> 00:00:02,500 X1:4\nTom & I<br>go",
  "1\r\r\n00:00:01,000 --> 00:00:02,500\r\r\nTom & I\r\r\ngo\r\r\n\r\r\n2\r\r\n00:01:00,000 --> 01:00:00,000\r\r\n42",
  """
  WEBVTT - A talk
  Kind: captions

  STYLE
  ::cue { color: red }

  intro
  00:01.000 --> 00:02.500 align:start line:0%
  <v.loud Ann>Tom &#38; <c.x>I</c>
  <ruby>go<rt>now</rt></ruby>

  NOTE not shown
  nor this

  01:00.000 --> 01:00:00.000
  42
  """,
])
func subtitlesReadAlikeHoweverTheyWereSaved(text: String) throws {
  #expect(try read(text).cues.map { "\($0.start) \($0.end) \($0.text)" } == ["1.0 2.5 Tom & I\ngo", "60.0 3600.0 42"])
}

@Test func wordsShareTheTimeBetweenStampsByLength() throws {
  #expect(try words("a bbb cccccc").map(\.start) == [0, 1, 4])
  let stamped = try words("<00:01.000>a bb<00:04.000><c> c</c> <00:02.000>d<00:09.000>")
  #expect(stamped.map(\.start) == [1, 2, 4, 4] && stamped.map(\.end) == [2, 4, 4, 9])
}

@Test func wordsAreFoundInAnyScript() throws {
  #expect(try words("- Où ça ? I <3 R&D; 1 < 2").map(\.text) == ["- Où", "ça ?", "I", "<3", "R&D;", "1", "<", "2"])
  #expect(try words("最終電車は真夜中に出発します。はい").map(\.text) == ["最終電車は", "真夜中に", "出発します。", "はい"])
  #expect(try words("你好，世界").map(\.text) == ["你", "好，", "世", "界"])
  #expect(try words("你好<00:05.000>世界").map(\.text) == ["你好", "世界"])
}

@Test func overlappingCuesStackAndLongOnesTurnPages() throws {
  func captions(_ text: String, maxWords: Int?) throws -> [String] {
    try read(text).captions(maxWords: maxWords).map { "\($0.start) " + $0.words.map { $0.text + $0.gap }.joined() }
  }
  #expect(
    try captions("00:00.000 --> 00:03.000\nA\n\n00:01.000 --> 00:02.000\nB", maxWords: nil) == [
      "0.0 A", "1.0 A\nB", "2.0 A",
    ])
  #expect(try captions("00:00.000 --> 00:06.000\nO. a\nb c d", maxWords: 3) == ["0.0 O.", "2.0 a b", "4.0 c d"])
}

@Test(arguments: [
  "1\n00:00:01,000 --> 00:00:02,000\nA\n\n2\n00:00:03,000 -> 00:00:04,000\nB",
  "1\n00:00:01,000 --> 00:00:02,000\nA\n\n2\n00:00:05,000 --> 00:00:04,000\nB",
  "1\n00:00:01,000 --> 00:00:02,000\nA\n\n2\n00:00:61,000 --> 00:00:04,",
  "1\n00:00:01,000 --> 00:00:02,000\nA\n\n\n2\nB",
])
func aBrokenCueIsNamedByItsLine(text: String) {
  #expect(#expect(throws: Diagnostic.self) { try read(text) }?.span?.line == 6)
}
