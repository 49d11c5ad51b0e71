import FlipbookCore
import FlipbookSyntax
import Testing

struct YAMLTests {
  private func read(_ text: String) throws -> Node {
    let (root, errors) = YAMLReader.read(SourceFile(path: "test.yaml", text: text))
    #expect(errors.isEmpty)
    return try #require(root)
  }

  @Test func scalarsStayAsTyped() throws {
    let root = try read("y: No\non: 1.10\nnull: '007'")
    #expect(root.entries?.map(\.key) == ["y", "on", "null"])
    #expect(root.entries?.map(\.value.scalar?.text) == ["No", "1.10", "007"])
    #expect(root.entries?.map(\.value.scalar?.isQuoted) == [false, false, true])
  }

  @Test func columnsCountCodePoints() throws {
    let span = try #require(try read("a: 1\nb: {é😀: [x, word]}")["b"]?["é😀"]?.items?[1].span)
    #expect([span.line, span.column, span.length] == [2, 13, 4])
  }

  @Test(arguments: [
    "a: one @ two", "a: 'it''s @'", "a: \"say \\\"hi\\\"\\nand @\"", "a: one\n  two @", "a: |\n  one\n   @ two\n",
    "a: >-\n  - one\n\n  two @\n",
  ])
  func aPlaceInAScalarIsFoundInTheSource(source: String) throws {
    let node = try #require(try read(source)["a"])
    let offset = (node.scalar?.text ?? "").prefix { $0 != "@" }.count
    let span = node.span(of: offset..<offset + 1)
    #expect(span.file.line(span.line).dropFirst(span.column - 1).first == "@")
  }

  @Test func ownKeysWinOverMergedOnesAndEarlierMergesOverLater() throws {
    let merged = try #require(try read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}")["c"])
    #expect(["x", "y", "z"].map { merged[$0]?.scalar?.text } == ["3", "1", "2"])
    #expect(merged.entries?.count == 3)
  }

  @Test func jsonIsReadWithItsEscapedEmoji() throws {
    let root = try read("{\n\t\"a\":\"\\ud83d\\ude00\\u00e9\", \"b\": '\\ud83d\\ude00'}")
    #expect(root.entries?.map(\.value.scalar?.text) == ["😀é", "\\ud83d\\ude00"])
  }

  @Test func marksEncodingsAndLineEndsAreUndone() throws {
    let text = "a: é\r\nb: 😀\r"
    let units = [0xFEFF] + text.utf16
    let encodings: [[UInt8]] = [
      [0xEF, 0xBB, 0xBF] + text.utf8, units.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] },
      units.flatMap { [UInt8($0 >> 8), UInt8($0 & 255)] },
    ]
    for bytes in encodings { #expect(try SourceFile.decode(bytes, path: "").text == "a: é\nb: 😀\n") }
    let error = #expect(throws: Diagnostic.self) { try SourceFile.decode("a: 1\nb: caf".utf8 + [0xE9], path: "") }
    #expect([error?.span?.line, error?.span?.column] == [2, 7])
  }
}
