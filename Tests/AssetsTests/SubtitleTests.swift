import FlipbookAssets
import FlipbookCore
import Testing

private func read(_ text: String) throws -> Subtitles {
  try Subtitles(SourceFile.decodeData(Array(text.utf8), path: "t"))
}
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
  """
  [Script Info]
  Title: A talk

  [Events]
  Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
  Comment: 0,0:00:00.00,0:00:09.00,Default,,0,0,0,,Not shown
  Dialogue: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,{\\pos(1,2)\\c&HFF&}Tom & I\\Ngo{a note}
  Dialogue: 0,0:00:03.00,0:00:04.00,Default,,0,0,0,,{\\p1}m 0 0 l 9 9{\\p0}
  Dialogue: 0,0:01:00.00,1:00:00.00,Default,,0,0,0,,42
  """,
  "[Script Info]\n[Events]\nFormat: Marked, Start, End, Text\nDialogue: Marked=0,0:00:01.00,0:00:02.50,Tom & I\\Ngo\n"
    + "Dialogue: Marked=0,0:01:00.00,1:00:00.00,42",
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
])
func aBrokenCueIsSkippedWithAWarningAtItsLine(text: String) throws {
  let subtitles = try read(text + "\n\n3\n00:00:07,000 --> 00:00:08,000\nC -> D")
  #expect(subtitles.cues.map(\.text) == ["A", "C -> D"])
  #expect(subtitles.warnings.map(\.span?.line) == [6] && subtitles.warnings[0].severity == .warning)
  #expect(throws: Diagnostic.self) { try read(String(text.split(separator: "\n\n")[1])) }
}

private let subStation = """
  [Script Info]
  [V4+ Styles]
  Format: Name, Bold, Italic, Underline, Alignment
  Style: Default,0,0,0,2
  Style: Sign,0,-1,0,8
  [Events]
  Format: Start, End, Style, Text
  Dialogue: 0:00:00.00,0:00:01.00,
  """

@Test(arguments: [
  "00:00,000 --> 00:01,000\n{\\an8}<I>a <b>b</i> c</b> <u>d</u> e",
  "WEBVTT\n\n00:00.000 --> 00:01.000 line:0\n<i.x>a <b>b</b></i><b> c</b> <u>d</u> e",
  subStation + "Default,{\\an8\\i1}a {\\b1}b{\\i0} c{\\r} {\\u1}d{\\u0} e",
  subStation + "Sign,a {\\b700}b{\\i0} c{\\b0\\blur2} {\\u1}d{\\rDefault} e",
])
func emphasisAndAPlaceAtTheTopAreKept(text: String) throws {
  let cue = try read(text).cues[0]
  #expect(
    cue.isAtTop && cue.words.flatMap(\.runs).map(\.emphasis) == [.italic, [.italic, .bold], .bold, .underline, []])
}

@Test func escapesBelongToTheirFormat() throws {
  let text = #"caf&eacute;&hellip;\h&rarr;&nosuch; C:\New"#
  #expect(try read("00:00,000 --> 00:01,000\n" + text).cues[0].text == "café…\u{A0}→&nosuch; C:\new")
  #expect(try read("WEBVTT\n\n00:00.000 --> 00:01.000\n" + text).cues[0].text == #"café…\h→&nosuch; C:\New"#)
  #expect(try read(subStation + #"Default,a, <b>\hc"#).cues[0].text == "a, <b>\u{A0}c")
}

@Test func rollingCaptionsHaveEachWordOnce() throws {
  let cues = [
    ("00:00.000 --> 00:02.000", " \nwe<00:01.000><c> go</c>"), ("00:02.000 --> 00:02.010", "we go\n "),
    ("00:02.010 --> 00:04.000", "we go\nand<00:03.000><c> stay</c>"), ("00:04.000 --> 00:04.010", "and stay\n "),
    ("00:04.010 --> 00:06.000", "and stay\nhere"),
  ]
  let words = try read("WEBVTT\n\n" + cues.map { "\($0) align:start position:0%\n\($1)\n\n" }.joined()).cues.flatMap(
    \.words)
  #expect(words.map { "\($0.text) \($0.start)" } == ["we 0.0", "go 1.0", "and 2.01", "stay 3.0", "here 4.01"])
  let tall = ["a\nb\nc", "b\nc\nd", "c\nd\ne"].enumerated().map { "00:0\($0),000 --> 00:0\($0 + 1),000\n\($1)\n\n" }
  #expect(try read(tall.joined()).cues.flatMap(\.words).map(\.text) == ["a", "b", "c", "d", "e"])
  #expect(try read("00:00,000 --> 00:01,000\nNo\n\n00:01,000 --> 00:02,000\nNo").cues.count == 2)
}

@Test(arguments: [("東京", "駅はどこ", "ja"), ("骨", "這是臺灣", "zh-hant"), ("骨", "这是简体", "zh-hans"), ("骨", "한국어", "ko")])
func theWholeFileSettlesTheLanguage(first: String, second: String, tag: String) throws {
  let subtitles = try read("00:00,000 --> 00:01,000\n\(first)\n\n00:01,000 --> 00:02,000\n\(second)")
  #expect(try subtitles.captions(maxWords: nil).map(\.language?.tag) == [tag, tag])
}

@Test func aPageKeepsTheDirectionOfItsFile() throws {
  let subtitles = try read("00:00,000 --> 00:04,000\niPhone חדש הגיע Apple Store היום לכל הארץ")
  #expect(try subtitles.captions(maxWords: 2).map { $0.words[0].isRightToLeft } == [true, true, true, true])
}
