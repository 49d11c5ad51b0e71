import FlipbookAssets
import FlipbookCore
import Testing

struct ShapingTests {
  private let fonts: FontLibrary

  init() throws { fonts = try FontLibrary() }

  @Test(arguments: [
    ("Water, To fjgy", Font(1), "opentype/inter/Inter-Regular.otf", 0),
    ("Water, To fjgy", Font(1, weight: 600, isItalic: true), "opentype/inter/Inter-SemiBoldItalic.otf", 0),
    ("Rounded", Font(1, weight: 100, design: .rounded), "truetype/quicksand/Quicksand-Light.ttf", 0),
    ("Rounded", Font(1, design: .rounded), "truetype/quicksand/Quicksand-Regular.ttf", 0),
    ("Rounded", Font(1, weight: 500, design: .rounded), "truetype/quicksand/Quicksand-Medium.ttf", 0),
    ("Rounded", Font(1, weight: 600, design: .rounded), "truetype/quicksand/Quicksand-Bold.ttf", 0),
    ("let x", Font(1, design: .monospaced), "truetype/jetbrains-mono/JetBrainsMono-Regular.ttf", 0),
    ("office e\u{301}", Font(1, design: .serif), "truetype/noto/NotoSerif-Regular.ttf", 0),
    ("السَّلَامُ", Font(1), "truetype/noto/NotoSansArabic-Regular.ttf", 0),
    ("مرحبا", Font(1, design: .serif), "truetype/noto/NotoNaskhArabic-Regular.ttf", 0),
    ("שָׁלוֹם", Font(1, weight: 700), "truetype/noto/NotoSansHebrew-Bold.ttf", 0),
    ("क्षत्रिय।", Font(1), "truetype/noto/NotoSansDevanagari-Regular.ttf", 0),
    ("น้ำที่ปู่", Font(1), "truetype/noto/NotoSansThai-Regular.ttf", 0),
    ("直す", Font(1), "opentype/noto/NotoSansCJK-Regular.ttc", 0),
    ("一直。", Font(1), "opentype/noto/NotoSansCJK-Regular.ttc", 2),
  ])
  func inkLiesWhereHarfBuzzPutsIt(text: String, font: Font, file: String, index: Int) {
    let expected = harfBuzz(text, file: file, index: UInt32(index))
    let shaped = fonts.shape(text, font)
    let boxes = shaped.glyphs(of: shaped.clusters.sorted { $0.x < $1.x }).compactMap { glyph -> Rect? in
      guard case .outline(let outline, let origin, _) = glyph else { return nil }
      return outline.bounds.offset(by: origin)
    }
    #expect(abs(shaped.width - expected.width) < 1e-9)
    #expect(boxes.count == expected.boxes.count && shaped.missing.isEmpty)
    for (box, wanted) in zip(boxes, expected.boxes) { #expect(isClose(box, wanted, within: 0.003)) }
  }

  @Test func lengthsAreLinearInSizeAndOutlinesShared() {
    let unit = fonts.shape("Tremble مرحبا 👍", Font(1))
    for size in [0, 0.001, 16.99, 17, 17.01, 1e7] {
      let sized = fonts.shape("Tremble مرحبا 👍", Font(size))
      #expect(zip(sized.clusters, unit.clusters).allSatisfy { abs($0.x - $1.x * size) <= 1e-13 * size })
      #expect(sized.outlines.map(ObjectIdentifier.init) == unit.outlines.map(ObjectIdentifier.init))
    }
    #expect(fonts.shape("Two").outlines[0] === unit.outlines[0])
  }

  @Test(arguments: ["👨‍👩‍👧‍👦", "🇯🇵", "👍🏽", "☝🏽", "1️⃣", "❤️", "🏳️‍🌈", "🏴󠁧󠁢󠁥󠁮󠁧󠁿", "⚡"])
  func anEmojiIsOnePicture(emoji: String) throws {
    let shaped = fonts.shape("a" + emoji + emoji, Font(109), tracking: 3)
    #expect(shaped.clusters.map { shaped.glyphs(of: [$0]).count } == [1, 1, 1])
    guard case .bitmap(let bitmap, let box) = shaped.allGlyphs[1] else {
      Issue.record("drawn as text")
      return
    }
    #expect(bitmap.width == 136 && bitmap.height == 128)
    #expect(isClose(box, Rect(x: shaped.clusters[1].x, y: -101, width: 136, height: 128), within: 1e-9))
  }

  @Test func colourGlyphsAreInRGBAOrder() throws {
    guard case .bitmap(let bitmap, _) = fonts.shape("🟥").allGlyphs[0] else { throw CancellationError() }
    let middle = (bitmap.width * bitmap.height + bitmap.width) / 2 * 4
    #expect(bitmap.pixels[middle] > 200 && bitmap.pixels[middle + 2] < 100 && bitmap.pixels[middle + 3] == 255)
  }

  @Test func textSymbolsStayText() {
    #expect(fonts.shape("1#©⚡\u{FE0E}").outlines.count == 4)
  }

  @Test(arguments: [("e\u{301}x", 2), ("कि", 1), ("क्या", 1), ("ที่นี่", 2), ("بَبُ", 2)])
  func marksAndSyllablesAreOneCluster(text: String, count: Int) {
    #expect(fonts.shape(text).clusters.count == count)
  }

  @Test(arguments: [
    ("ab אב 12 ג x", [0, 1, 2, 9, 8, 6, 7, 5, 4, 3, 10, 11], false), ("a ב ג", [4, 3, 2, 1, 0], true),
    ("אב ab!", [5, 3, 4, 2, 1, 0], true),
  ])
  func mixedDirectionsAreReordered(text: String, leftToRight: [Int], isRightToLeft: Bool) {
    let line = fonts.shape(text).lines[0]
    #expect(line.clusters.indices.sorted { line.clusters[$0].x < line.clusters[$1].x } == leftToRight)
    #expect(line.isRightToLeft == isRightToLeft)
  }

  @Test(arguments: [["A", "V"], ["مر", "حبا"]])
  func kerningAndJoiningCrossSpans(parts: [String]) {
    let split = fonts.shape(TextRequest(spans: parts.map { .init(text: $0, font: Font(20)) }))
    #expect(split.drawing == fonts.shape(parts.joined()).drawing)
    #expect(split.width != fonts.shape(parts[0]).width + fonts.shape(parts[1]).width)
  }

  @Test func ligaturesPartForSpansAndTracking() {
    let serif = Font(20, design: .serif)
    #expect(fonts.shape("fi", serif).clusters.count == 1)
    #expect(fonts.shape("fi", serif, tracking: 1).clusters.count == 2)
    let split = fonts.shape(TextRequest(spans: ["f", "ifi"].map { .init(text: $0, font: serif) }))
    #expect(split.clusters.map(\.span) == [0, 1, 1])
  }

  @Test(arguments: [Font.Design.default, .monospaced])
  func defaultFamiliesDrawWhatWasTyped(design: Font.Design) {
    let (text, font) = ("0x10->a!=b", Font(20, design: design))
    let alone = text.flatMap { fonts.shape(String($0), font).outlines }
    #expect(fonts.shape(text, font).outlines.map(ObjectIdentifier.init) == alone.map(ObjectIdentifier.init))
  }

  @Test func trackingSpreadsLettersThatDoNotJoin() {
    #expect(abs(fonts.shape("AVA", tracking: 2).width - fonts.shape("AVA").width - 6) < 1e-9)
    #expect(abs(fonts.shape("مرحبا بكم", tracking: 2).width - fonts.shape("مرحبا بكم").width - 2) < 1e-9)
    #expect(fonts.shape("हिन्दी", tracking: 2).drawing == fonts.shape("हिन्दी").drawing)
  }

  @Test(arguments: Font.Design.allCases)
  func tabularDigitsKeepACounterStill(design: Font.Design) {
    var font = Font(20, design: design)
    font.hasMonospacedDigits = true
    #expect(Set((0..<100).map { fonts.shape("A\($0 / 10).\($0 % 10)7\($0 / 10)%", font).width }).count == 1)
  }

  @Test(arguments: [
    (" Hi, (you) well-known\nx", [0, 0, 0, 1, 1, 1, 1, 1] + Array(repeating: 2, count: 10) + [3]),
    ("猫、「犬」", [0, 0, 1, 1, 1]), ("ภาษาไทย", [0, 0, 0, 0, 1, 1, 1]),
  ])
  func countsWords(text: String, words: [Int]) {
    #expect(fonts.shape(text).clusters.filter { !$0.isSpace }.map(\.word) == words)
  }

  @Test func reportsEachMissingCharacterOnceAndDrawsItsBox() {
    let shaped = fonts.shape("\u{10FFFD}a\u{10FFFD}\u{2009}\u{200B}\t")
    #expect(shaped.missing == ["\u{10FFFD}"] && shaped.outlines.count == 3)
  }

  @Test func controlCharactersDrawNothing() {
    #expect(fonts.shape("A\0\u{7}V\u{1B}\u{9F}").drawing == fonts.shape("AV").drawing)
  }

  @Test func resultsDependOnNeitherOrderNorThread() async throws {
    let texts = ["\u{F900}", "\u{8C48}", "é", "e\u{301}", "مرحبا، 1", "直す", "直", "👍🏽 ok", "a। क।"]
    let alone = try texts.map { try FontLibrary().shape($0, width: 30).drawing }
    await withDiscardingTaskGroup { [fonts] group in
      for turn in 0..<90 {
        let index = turn * 7 % texts.count
        group.addTask { #expect(fonts.shape(texts[index], width: 30).drawing == alone[index]) }
      }
    }
  }
}
