import FlipbookCore
import Testing

@testable import FlipbookAssets

struct LineBreakingTests {
  private let fonts: FontLibrary
  /// Every character of JetBrains Mono is 0.6 em wide: 6 points here.
  private let mono: Font = Font(10, design: .monospaced)

  init() throws { fonts = try FontLibrary() }

  private func expect(_ shaped: ShapedText, reads lines: [String]) {
    #expect(shaped.drawing == lines.flatMap { fonts.shape($0, mono).drawing })
  }

  @Test(arguments: [
    ("aaa bbb   ccc", 7, ["aaa bbb", "ccc"]), ("aaa bbb", 6, ["aaa", "bbb"]),
    ("a bcdefgh", 3, ["a", "bcd", "efg", "h"]),
    ("well-known", 8, ["well-", "known"]), ("a b\u{A0}c", 4, ["a", "b c"]), ("ab c", 0, ["a", "b", "c"]),
    ("ab\u{AD}cd\u{AD}ef", 5, ["abcd-", "ef"]), ("ab\u{AD}cd\u{AD}ef", 4, ["ab-", "cdef"]),
    ("ab\u{AD}cd", 4, ["abcd"]), ("ab\u{200B}cde", 4, ["ab", "cde"]), ("ab  ", 4, ["ab  "]), ("ab  ", 3, ["ab"]),
    ("a\r\nb\rc\u{2028}\nd\n", 9, ["a", "b", "c", "", "d", ""]), ("", 0, [""]), ("a\tb\t\tc", 99, ["a   b       c"]),
  ])
  func wraps(text: String, columns: Int, lines: [String]) {
    let shaped = fonts.shape(text, mono, width: Double(columns) * 6)
    expect(shaped, reads: lines)
    #expect(!shaped.isTruncated)
  }

  @Test(arguments: [
    ("aaa bbb ccc ddd eee", 7, 2, ["aaa bbb", "ccc dd…"]), ("aaa bbb", 5, 1, ["aaa…"]), ("a\nb\nc", 9, 2, ["a", "b…"]),
    ("a\n\nc", 9, 2, ["a", "…"]), ("abc\nd", 3, 1, ["ab…"]), ("abc", 0, 1, ["…"]), ("abc", 2, -1, ["a…"]),
  ])
  func truncates(text: String, columns: Int, limit: Int, lines: [String]) {
    let shaped = fonts.shape(text, mono, width: Double(columns) * 6, lineLimit: limit)
    expect(shaped, reads: lines)
    #expect(shaped.isTruncated)
  }

  @Test func textThatJustFitsItsLimitIsWhole() {
    #expect(!fonts.shape("aaa bbb ", mono, width: 18, lineLimit: 2).isTruncated)
  }

  @Test func aRightToLeftLineEndsOnTheLeft() {
    let line = fonts.shape("שלום abc def ghi", width: 100, lineLimit: 1).lines[0]
    #expect(line.clusters.last?.x == 0 && line.width <= 100)
  }

  @Test func thaiBreaksBetweenWordsAndJapaneseNotBeforeAStop() {
    let width = fonts.shape("ภาษาไท").width
    #expect(fonts.shape("ภาษาไทย", width: width).lines.map(\.clusters.count) == [4, 3])
    #expect(fonts.shape("猫である。", width: 80).lines.map(\.clusters.count) == [3, 2])
  }

  @Test func randomTextFitsAndKeepsItsLinesAtItsOwnWidth() {
    var random = SeededGenerator(seed: 7)
    let pieces = "W|il|AV|fi| | |  |-|\u{AD}|\t|\n|\u{200B}|\u{301}|مرحبا|אב|12|ไทย|猫。|👍🏽|(|\0".split(separator: "|")
    for _ in 0..<1500 {
      var request = TextRequest(
        spans: (0..<Int.random(in: 0...3, using: &random)).map { _ in
          let text = (0..<8).compactMap { _ in pieces.randomElement(using: &random) }.joined()
          return .init(text: text, font: Font(.random(in: 8...20, using: &random), design: .serif))
        })
      let width = Double.random(in: 1...200, using: &random)
      request.width = width
      request.tracking = [0, 0, 2, -7].randomElement(using: &random) ?? 0
      request.lineLimit = Bool.random(using: &random) ? .random(in: 1...4, using: &random) : nil
      let shaped = fonts.shape(request)
      // The widest cluster possible is a tracked emoji, at 27 points.
      #expect(shaped.width <= max(width + 1e-6, 27))
      #expect((1...(request.lineLimit ?? .max)).contains(shaped.lines.count))
      guard shaped.width > 0 else { continue }
      request.width = shaped.width
      #expect(fonts.shape(request).drawing == shaped.drawing, "\(request) first at \(width)")
    }
  }

  @Test func wildNumbersGiveFiniteLengths() {
    let wild = [0, -1, .leastNonzeroMagnitude, 1e-90, 1e300, .infinity, -.infinity, Double.nan]
    for size in wild {
      for tracking in wild {
        for width in wild {
          let shaped = fonts.shape("a\tb 👍", Font(size, weight: .min), tracking: tracking, width: width)
          #expect(shaped.clusters.allSatisfy { ($0.x + $0.advance).isFinite && $0.advance >= 0 })
        }
      }
    }
  }

  @Test func longTextKeepsEveryLine() {
    let shaped = fonts.shape(String(repeating: "abcd ", count: 20_000), Font(1000, design: .monospaced), width: 5400)
    #expect(shaped.lines.count == 10_000 && shaped.width == 5400)
  }

  @Test func textThatFitsIsNotSetAgain() {
    #expect(fonts.shape("short", width: 500) === fonts.shape("short"))
  }

  @Test func theCacheKeepsWhatIsInUseAndDropsTheRest() {
    let cache = TextCache<Int>(budget: 100)
    func request(_ text: String) -> TextRequest { TextRequest(spans: [.init(text: text, font: mono)]) }
    for turn in 0..<100 {
      #expect(cache.value(for: request("title")) { turn } == 0)
      #expect(cache.value(for: request("\(turn)")) { turn } == turn)
    }
    #expect(cache.value(for: request("0")) { -1 } == -1)
  }
}
