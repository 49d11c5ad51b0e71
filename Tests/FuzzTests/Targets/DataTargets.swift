import FlipbookAssets
import FlipbookCore
import FlipbookExpression

@testable import FlipbookScene

private let oddCharacters: [String] = [
  "\u{FEFF}", "\r", "\r\n", "\n", "\t", " ", "\u{A0}", "\u{301}", "\u{200D}", "\u{2028}", "\u{85}", "\u{600}", "👩‍👧", "٣",
]

/// CSV, TSV, JSON and JSON Lines, from bytes to values of each type.
struct TableTarget: FuzzTarget {
  let words: [String] =
    oddCharacters
    + #", ; | " "" =" sep= % ms s $ € ( ) − ’ ５ ½ true WAHR null NaN 1:30.5 1.234,5 [ ] { } : \u \ud83d &a *a << CHF $- Total 年 PM +99:99 29.02. 0000"#
    .bySpaces

  func seeds() throws -> [String] {
    try projectFiles(in: "Scenes", ending: ".csv").map(\.text) + [
      "Sales, 2024\n\nname;share;ok\n\"A \"\"b\"\"\nc\";1.234,5 €;wahr\nd;(12);no\n",
      "sep=|\na|b||\n=\"007\"|12%|1:30|\n|5ms|x|\n", "name\tvalue\ncafé\t1,23,456.7\n日本\t１２\n", "one\n1e3\n-2\n",
      #"[{"a": 1, "b": "2.5", "c": [true, null]}, {"a": NaN, "b": "\ud83d\ude00", "c": {"d": -1e-3}}]"#,
      "{\"rows\": [\n  {\"x\": 1, \"y\": 2}\n]}",
      "{\"on\": \"1/15/2024\"}\n{\"on\": \"2024-02-29T23:59:59.5+01:00\"}\n",
      "day;at\n28.02.2024;Mon, 15 Jan 2024 1:05 PM\n1.3.24;2024年1月15日\n45306;Jan-24\n",
    ]
  }

  func run(_ bytes: [UInt8]) throws {
    try useEveryCell(of: DataFile(bytes, path: "data", options: DataOptions()))
  }
}

/// A number format on the first line, and the XML of a sheet's rows below it.
struct WorkbookTarget: FuzzTarget {
  let words: [String] =
    oddCharacters
    + #"; [ ] [h] [$€-407] \ _ * @ ? # 0 , . E+00 % mmmmm ss.000 AM/PM General XFD1048577 1e308 -1 1e-300"#.bySpaces

  func seeds() throws -> [String] {
    ["#,##0.00;(0.0,%);\"-\"", "ddd d mmm yyyy h:mm:ss.0", "[m]:ss"].map {
      $0 + """

        <row r="1"><c r="A1" t="s"><v>0</v></c><c t="inlineStr"><is><t>b</t></is></c></row>
        <row><c s="1"><f>A1</f><v>45306.75</v></c><c r="B2" s="1"><v>-0.5</v></c></row>
        """
    }
  }

  func run(_ bytes: [UInt8]) throws {
    let parts = String(decoding: bytes, as: UTF8.self).split(separator: "\n", maxSplits: 1).map(String.init)
    let writer = WorkbookWriter(
      sheets: [("name='A'", parts.last ?? "")], strings: ["<t>a</t>"], formats: parts.dropLast())
    try useEveryCell(of: DataFile(writer.file, path: "data", options: DataOptions()))
  }
}

private func useEveryCell(of data: DataFile) throws {
  _ = (data.value.text, data.value.hashed(into: Digest()), data.type.noun)
  for row in data.value.list?.compactMap(\.record) ?? [] {
    try require(row.values.count == row.names.count && row.names.allSatisfy { row[$0] != nil }, "a row is ragged")
    for cell in row.values {
      try require(cell.number?.isFinite != false, "`\(cell.text)` is no finite number")
      for type in [ValueType.number, .bool, .string, .color, .point, .date] {
        _ = try? cell.converted(to: type, in: .light).text
      }
    }
  }
}

/// SRT, WebVTT and ASS, cut into words and captions.
struct SubtitleTarget: FuzzTarget {
  let words: [String] =
    oddCharacters
      + #"""
      --> -> : , . WEBVTT NOTE STYLE <i> </i> <br> <ruby> <rt> </rt> <00:01.500> <59:59.999> {\an8} \N &amp; &#x301; &#10;
      &#xD800; « ¿ ? 。 - 日本 の カナ ไทย عربي 9999:59:59,999 00:00.0000000000000001 &eacute; line:0 {\k99999999999} {\p1} \h \r
      """#.bySpaces

  func seeds() throws -> [String] {
    try projectFiles(in: "Tests/DocsTests/Fixtures", ending: ".srt").map(\.text) + [
      "1\n00:00:01,000 --> 00:00:03,500\n- <i>Hello</i> there. « Ça va ? »\n{\\an8}R&amp;D <3\n\n"
        + "2\n00:00:02,000 --> 00:00:04,000\nBoth\\Nat once\n",
      "WEBVTT\n\nNOTE a\n\nid\n00:01.000 --> 00:04.000 align:start\n<v A>One <00:02.000>two <00:03.000>three\n\n"
        + "00:04.000 --> 00:06.000\n<ruby>東京<rt>とう</rt></ruby>の天気は、晴れです。ภาษาไทย\n",
      #"""
      [Script Info]
      [V4+ Styles]
      Format: Name, Bold, Italic, Alignment
      Style: A,-1,0,8
      [Events]
      Format: Start, End, Style, Text
      Dialogue: 0:00:01.00,0:00:03.50,A,{\i1\k50}One, {\kf20\an2}two\N{\rA}three
      """#,
    ]
  }

  func run(_ bytes: [UInt8]) throws {
    let file = try SourceFile.decodeData(bytes, path: "speech")
    let subtitles = try Subtitles(file)
    for maxWords in [nil, 1, 3] {
      let captions = try subtitles.captions(maxWords: maxWords)
      try require(captions.allSatisfy { $0.start < $0.end && !$0.words.isEmpty }, "a caption is empty")
      try require(zip(captions, captions.dropFirst()).allSatisfy { $0.end <= $1.start }, "two captions overlap")
    }
    try require(subtitles.cues.flatMap(\.words).allSatisfy { $0.start <= $0.end }, "a word ends before it starts")
  }
}
