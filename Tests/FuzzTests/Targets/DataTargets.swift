import FlipbookCore
import FlipbookExpression
import FlipbookMedia

@testable import FlipbookScene

private let oddCharacters: [String] = [
  "\u{FEFF}", "\r", "\r\n", "\n", "\t", " ", "\u{A0}", "\u{301}", "\u{200D}", "\u{2028}", "\u{85}", "\u{600}", "👩‍👧", "٣",
]

/// CSV, TSV and JSON, from bytes in any encoding to values of each type.
struct TableTarget: FuzzTarget {
  let words: [String] =
    oddCharacters
    + #", ; | " "" =" sep= % ms s $ € ( ) − ’ ５ ½ true WAHR null NaN 1:30.5 1.234,5 [ ] { } : \u \ud83d &a *a <<"#
    .bySpaces

  func seeds() throws -> [String] {
    try projectFiles(in: "Scenes", ending: ".csv").map(\.text) + [
      "Sales, 2024\n\nname;share;ok\n\"A \"\"b\"\"\nc\";1.234,5 €;wahr\nd;(12);no\n",
      "sep=|\na|b||\n=\"007\"|12%|1:30|\n|5ms|x|\n", "name\tvalue\ncafé\t1,23,456.7\n日本\t１２\n", "one\n1e3\n-2\n",
      #"[{"a": 1, "b": "2.5", "c": [true, null]}, {"a": NaN, "b": "\ud83d\ude00", "c": {"d": -1e-3}}]"#,
      "{\"rows\": [\n  {\"x\": 1, \"y\": 2}\n]}",
    ]
  }

  func run(_ bytes: [UInt8]) throws {
    let file = try SourceFile(path: "data", saved: bytes)
    let isJSON = file.text.utf8.first.map("[{".utf8.contains) == true
    let (value, type) = try (isJSON ? DataFile.json(file) : .table(file)).content()
    _ = (value.text, value.hashed(into: Digest()), type.noun)
    for row in value.list?.compactMap(\.record) ?? [] {
      try require(row.values.count == row.names.count && row.names.allSatisfy { row[$0] != nil }, "a row is ragged")
      for cell in row.values {
        try require(cell.number?.isFinite != false, "`\(cell.text)` is no finite number")
        for type in [ValueType.number, .bool, .string, .color, .point] { _ = try? cell.converted(to: type, in: .light) }
      }
    }
  }
}

/// SRT and WebVTT, cut into words and captions.
struct SubtitleTarget: FuzzTarget {
  let words: [String] =
    oddCharacters
      + #"""
      --> -> : , . WEBVTT NOTE STYLE <i> </i> <br> <ruby> <rt> </rt> <00:01.500> <59:59.999> {\an8} \N &amp; &#x301; &#10;
      &#xD800; « ¿ ? 。 - 日本 の カナ ไทย عربي 9999:59:59,999 00:00.0000000000000001
      """#.bySpaces

  func seeds() throws -> [String] {
    try projectFiles(in: "Tests/DocsTests/Fixtures", ending: ".srt").map(\.text) + [
      "1\n00:00:01,000 --> 00:00:03,500\n- <i>Hello</i> there. « Ça va ? »\n{\\an8}R&amp;D <3\n\n"
        + "2\n00:00:02,000 --> 00:00:04,000\nBoth\\Nat once\n",
      "WEBVTT\n\nNOTE a\n\nid\n00:01.000 --> 00:04.000 align:start\n<v A>One <00:02.000>two <00:03.000>three\n\n"
        + "00:04.000 --> 00:06.000\n<ruby>東京<rt>とう</rt></ruby>の天気は、晴れです。ภาษาไทย\n",
    ]
  }

  func run(_ bytes: [UInt8]) throws {
    let file = try SourceFile(path: "speech.srt", saved: bytes)
    let subtitles = try Subtitles(file)
    for maxWords in [nil, 1, 3] {
      let captions = try subtitles.captions(maxWords: maxWords)
      try require(captions.allSatisfy { $0.start < $0.end && !$0.words.isEmpty }, "a caption is empty")
      try require(zip(captions, captions.dropFirst()).allSatisfy { $0.end <= $1.start }, "two captions overlap")
    }
    try require(subtitles.cues.flatMap(\.words).allSatisfy { $0.start <= $0.end }, "a word ends before it starts")
  }
}
