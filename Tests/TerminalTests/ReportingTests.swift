import FlipbookCore
import Foundation
import Testing

@testable import FlipbookTerminal

struct ReportingTests {
  private func diagnostic(_ text: String, line: Int = 1, column: Int, length: Int = 1) -> Diagnostic {
    let span = SourceSpan(file: SourceFile(path: "a.yaml", text: text), line: line, column: column, length: length)
    return Diagnostic(rule: "unknown-name", "no view `txet`", hint: "did you mean `text`?", at: span)
  }

  private func shown(_ diagnostic: Diagnostic, inColor: Bool = false) -> String {
    DiagnosticPrinter(to: .standardError, styling: Styling(isEnabled: inColor)).text(of: diagnostic)
  }

  @Test(arguments: ["\n", "\r\n", "\r"]) func aDiagnosticShowsItsLineAndHint(lineBreak: String) {
    #expect(
      shown(diagnostic("body:\(lineBreak)  txet: Hi\(lineBreak)", line: 2, column: 3, length: 4)) == """
        a.yaml:2:3: error: no view `txet` [unknown-name]
          2 |   txet: Hi
            |   ^~~~
          hint: did you mean `text`?

        """)
  }

  @Test(arguments: [("\t", 4), ("日本語", 6), ("e\u{301}", 1), ("👨‍👩‍👧", 2), ("🇫🇷", 2), ("❤️", 2), ("\u{1B}[2J", 4)])
  func theCaretCountsCells(before: String, cells: Int) {
    let text = shown(diagnostic("\u{FEFF}" + before + "x", column: before.unicodeScalars.count + 1))
    #expect(text.contains("\n    | " + String(repeating: " ", count: cells) + "^\n"))
    #expect(!text.unicodeScalars.contains("\u{1B}"))
  }

  @Test func anyPlaceInALongLineGetsAShortExcerptWithTheCaretUnderIt() throws {
    let letters = (0..<5000).map { Character(Unicode.Scalar(UInt8(97 + scramble(UInt64($0)) % 26))) }
    let file = SourceFile(path: "", text: String(letters))
    let lines = SourceLines(file)
    for column in stride(from: 1, through: 5000, by: 7) {
      let excerpt = try #require(lines.excerpt(for: SourceSpan(file: file, line: 1, column: column, length: .max)))
      #expect(excerpt.text.count <= 122 && Array(excerpt.text)[excerpt.start] == letters[column - 1])
    }
    #expect(lines.excerpt(for: SourceSpan(file: file, line: 9, column: 1)) == nil)
    #expect(lines.excerpt(for: SourceSpan(file: file, line: 1, column: .max, length: -1))?.width == 1)
  }

  @Test func colourIsForTerminalsThatWantIt() {
    #expect(Styling(isTerminal: true) { _ in nil }.isEnabled)
    #expect(!Styling(isTerminal: false) { _ in nil }.isEnabled)
    #expect(!Styling(isTerminal: true) { $0 == "NO_COLOR" ? "1" : nil }.isEnabled)
    #expect(shown(diagnostic("x", column: 1), inColor: true).contains("\u{1B}[1;31merror:\u{1B}[0m"))
  }

  @Test func theJSONListHasEveryKey() throws {
    let text = diagnosticsJSON([diagnostic("x", column: 3), Diagnostic(.warning, rule: "r", "a \"b\"\n", hint: nil)])
    let items = try #require(try JSONSerialization.jsonObject(with: Data(text.utf8)) as? [[String: Any]])
    #expect(items.allSatisfy { Set($0.keys) == ["file", "line", "column", "severity", "rule", "message", "hint"] })
    #expect(
      items[0]["column"] as? Int == 3 && items[1]["message"] as? String == "a \"b\"\n" && items[1]["file"] is NSNull)
    #expect(diagnosticsJSON([]) == "[]\n")
  }

  /// What 1,000 frames at 8 fps write, on a made-up clock.
  private func progress(columns: Int?) -> [String] {
    var (time, written) = (0.0, [String]())
    let bar = ProgressBar(write: { written.append($0) }, columns: { columns }, now: { time })
    for frame in 0...1000 {
      time = Double(frame) / 8
      bar.update("rendering", completed: frame, total: 1000)
    }
    bar.clear()
    return written
  }

  @Test func aLogGetsAFewPlainLines() {
    let lines = progress(columns: nil)
    #expect(lines.count == 10 && lines[1] == "rendering: 200/1000 frames, 8.0 fps, 1:40 left\n")
  }

  @Test func aTerminalGetsOneLineThatFits() {
    let lines = progress(columns: 57)
    #expect(lines[499] == "\rrendering █████░░░░░  500/1000  8.0 fps  1:03 left\u{1B}[K")
    #expect(lines.last == "\r\u{1B}[K")
    #expect(progress(columns: 20).allSatisfy { $0.count <= 20 + "\u{1B}[K".count })
  }
}
