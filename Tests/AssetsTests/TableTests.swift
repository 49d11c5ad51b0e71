import FlipbookAssets
import FlipbookCore
import FlipbookLocale
import FlipbookPlatform
import Foundation
import Testing

extension Table {
  var cells: [[String]] { (0..<rowCount).map { row in columns.indices.map { text(inRow: row, column: $0) } } }
}

private func table(_ bytes: [UInt8], encoding: String? = nil) throws -> Table {
  try Table(SourceFile.decodeData(bytes, path: "t.csv", encoding: encoding.flatMap(TextEncoding.init(named:))))
}
private func grid(_ bytes: [UInt8]) throws -> [[String]] { try [table(bytes).columns] + table(bytes).cells }
private func grid(_ text: String) throws -> [[String]] { try grid(Array(text.utf8)) }

private let clean = "name,role,fee\nZoë,\"Head, North\",€5\nAlder,,7\n"
private let expected = [["name", "role", "fee"], ["Zoë", "Head, North", "€5"], ["Alder", "", "7"]]

@Test(arguments: [
  clean, "\u{FEFF}" + clean, clean.replacing("\n", with: "\r\n"), clean.replacing("\n", with: "\r"),
  "name;role;fee\nZoë;Head, North;€5\nAlder;;7", "name\trole\tfee\nZoë\tHead, North\t€5\nAlder\t\t7",
  "sep=:\nname:role:fee\nZoë:Head, North:€5\nAlder::7", "Speakers\n" + clean, "Speakers,,\n,,\n" + clean,
  "Speakers, spring\nExported,today\n\n" + clean, "Fees, in euros\nname;role;fee\nZoë;Head, North;€5\nAlder;;7",
  "\n\nname,role,fee\n\nZoë,\"Head, North\",€5\n,,\nAlder,,7\n\n\u{1A}",
  ",name,role,fee,,\n,Zoë,\"Head, North\",€5,,\n,Alder,,7,,",
  " name , role ,fee\nZoë , \"Head, North\" ,€5\nAlder,,=\"7\"",
  "name,role,fee\nZoë,\"Head, North\",€5\n\u{FEFF}name,role,fee\nAlder,,7",
])
func aTableReadsAlikeHoweverItWasSaved(text: String) throws { #expect(try grid(text) == expected) }

@Test(arguments: [String.Encoding.utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian])
func aByteOrderMarkNamesTheEncoding(encoding: String.Encoding) throws {
  let bytes = Array(try #require(("\u{FEFF}" + clean).data(using: encoding)))
  #expect(try grid(bytes) == expected && table(bytes, encoding: "windows-1250").cells == Array(expected[1...]))
}

@Test(arguments: [
  ("windows-1250", [0xA3, 0xF3, 0x64, 0x9F], "Łódź"), ("cp1254", [0xDE, 0xFD, 0xF0], "Şığ"),
  ("Big5", [0xBB, 0x4F, 0xC6, 0x57], "臺灣"), ("Shift_JIS", [0x95, 0x5C, 0x87, 0x40], "表①"), ("latin1", [0xE9], "é"),
])
func anyOtherEncodingMustBeDeclared(name: String, bytes: [UInt8], text: String) throws {
  let file = Array("a,b\r\nx,".utf8) + bytes
  #expect(try table(file, encoding: name).cells == [["x", text]])
  let error = try #require(throws: Diagnostic.self) { try table(file) }
  #expect(error.span?.line == 2 && ["UTF-8", "encoding:"].allSatisfy { error.hint?.contains($0) == true })
}

@Test func commasThatPartNothingStayInTheirCells() throws {
  #expect(try grid("value\n1,5\n2,5") == [["value"], ["1,5"], ["2,5"]])
  #expect(try grid("name\nAlder\nBirch, silver\nCedar") == [["name"], ["Alder"], ["Birch, silver"], ["Cedar"]])
  #expect(try grid("a;b\nx;1,5\ny;2,5") == [["a", "b"], ["x", "1,5"], ["y", "2,5"]])
  #expect(try grid("a,b\nx,p;q\ny,r;s") == [["a", "b"], ["x", "p;q"], ["y", "r;s"]])
  #expect(try grid("a,b\n\"Hi\" she said,5\" disk") == [["a", "b"], ["\"Hi\" she said", "5\" disk"]])
}

@Test func aFaultNamesItsLine() throws {
  let long = try table(Array("a,b\n\"two\nlines\",1\nx,y,z\nlast".utf8))
  #expect((0..<3).map(long.line) == [2, 4, 5] && (0..<3).map { long.error(ofRow: $0)?.span?.line } == [nil, 4, nil])
  let split = try table(Array("name,value\na,1,5\nb,2,5".utf8))
  #expect((0..<2).allSatisfy { split.error(ofRow: $0) != nil })
  let cyrillic: [UInt8] = Array("a,b\nx,".utf8) + [0xCF, 0xF0, 0xE8, 0xE2, 0xE5, 0xF2]
  let broken: [([UInt8], Int)] = [
    (Array("a,b\n1,2\n3,\"open\n5,\"x\"".utf8), 3), (Array("a,b,a\n1,2,3".utf8), 1), (cyrillic, 2),
    (Array("é,è\nà,ü\nx,".utf8) + [0xFF], 3), ([], 1), (Array("```csv\na,b\n1,2\n```".utf8), 1),
    (Array("a\0,\0b\0\n\0".utf8), 1),
  ]
  for (bytes, line) in broken { #expect(#expect(throws: Diagnostic.self) { try table(bytes) }?.span?.line == line) }
}

@Test func numbersAreReadAsSpreadsheetsShowThem() {
  let numbers: [String: Double] = [
    "007": 7, "1.10": 1.1, "1,5": 1.5, "12%": 0.12, "12,5 %": 0.125, "1.234,5": 1234.5, "1,234.5": 1234.5,
    "1\u{202F}234,5": 1234.5, "1'234.5": 1234.5, "1,23,456": 123_456, "-$1,234.50": -1234.5, "(12)": -12, "12-": -12,
    "−3 €": -3, "1e3": 1000, ".5": 0.5, "0,125": 0.125, "600ms": 0.6, "１２": 12, "1.234.567": 1_234_567,
    " $-   ": 0, "- €": 0, "R$ 5": 5, "CHF 5": 5, "CHF 1'200.–": 1200, "5,50 zł": 5.5, "$ (1,200.00)": -1200, "US$7": 7,
  ]
  for (text, number) in numbers { #expect(WrittenNumber(text)?.value(preferring: nil) == number, "\(text)") }
  for text in [
    "2024-01-31", "31.01.2024", "1/2", "1.2.3", "1e999", "0x10", "nan", "--1", "e5", "5e", "12 kg", "1 2", "½", "ABC 5",
    "Q1",
  ] {
    #expect(WrittenNumber(text) == nil, "\(text)")
  }
  #expect([nil, .point, .comma].map { WrittenNumber("1,234")?.value(preferring: $0) } == [nil, 1234, 1.234])
}

@Test func whatIsWrittenAsATableIsReadBack() throws {
  var random = SeededGenerator(seed: 7)
  let pieces = ["a", "é", "字", "😀", " ", "\"", ",", ";", "\t", "\n", "|", "1", "${x}", "="]
  for _ in 0..<300 {
    let (width, separator) = (
      Int.random(in: 2...5, using: &random), [",", ";", "\t"][Int.random(in: 0...2, using: &random)]
    )
    let rows = (0..<Int.random(in: 0...5, using: &random)).map { _ in
      (0..<width).map {
        ($0 == 0 ? "x" : "") + pieces.shuffled(using: &random).prefix(.random(in: 0...4, using: &random)).joined()
      }
    }
    let whole = [(0..<width).map { "h\($0)" }] + rows
    let text = whole.map { row in
      row.map { $0.allSatisfy(\.isLetter) ? $0 : "\"" + $0.replacing("\"", with: "\"\"") + "\"" }.joined(
        separator: separator)
    }.joined(separator: Bool.random(using: &random) ? "\r\n" : "\n")
    #expect(try grid(text) == whole, "\(text)")
  }
}

@Test func noBytesTrapAReader() {
  var random = SeededGenerator(seed: 8)
  let words = [
    "\"", ",", ";", "\n", "\n\n", "\r", "=", "sep=", "a", "1", "1,234", "-", "(", "字", "の", "\u{301}", " ", "<", ">",
    "&#0;",
    "&#x110000;", "{\\", "}", "<00:01.500>", "<rt>", "\n00:01,000 --> 00:02,000\n", "\n0:00:01.5 --> 0:00:03\n",
    "WEBVTT\n", "«", "```",
  ]
  let pieces = words.map { Array($0.utf8) } + [[0], [0xFF], [0xFE], [0xE9]]
  var read = 0
  for _ in 0..<1500 {
    let bytes = (0..<Int.random(in: 0...16, using: &random)).flatMap { _ in pieces.randomElement(using: &random) ?? [] }
    guard let file = try? SourceFile.decodeData(bytes, path: "f") else { continue }
    if let table = try? Table(file) {
      read += table.cells.joined().compactMap(WrittenNumber.init).count
    }
    guard let subtitles = try? Subtitles(file), let captions = try? subtitles.captions(maxWords: 2) else { continue }
    #expect(zip(captions, captions.dropFirst()).allSatisfy { $0.start < $0.end && $0.end <= $1.start })
    #expect(
      subtitles.cues.allSatisfy { cue in
        cue.words.allSatisfy { cue.start <= $0.start && $0.start <= $0.end && $0.end <= cue.end }
      })
    read += captions.count
  }
  #expect(read > 100)
}

@Test(arguments: ["Speakers, day 1\n\n", "Speakers, day 1\n", "Speakers, day 1, hall B\n\n"])
func aTitleMayHoldTheSeparator(title: String) throws {
  #expect(try grid(title + "name,role,fee\nAlder,Head,5\nBirch,Chair,7\n")[0] == ["name", "role", "fee"])
  #expect(try grid("name,role,fee\n\nAlder,Head,5\nBirch,Chair,7\n").count == 3)
}
