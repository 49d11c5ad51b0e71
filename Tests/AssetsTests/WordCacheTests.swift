import FlipbookCore
import Testing

@testable import FlipbookAssets

@Suite struct WordCacheTests {
  private static let pieces = [
    "office", "fly", "AVA", "To", "Wy", "r.", "f", "1", "711", "0x10", "50%", "(a)", "(", ")", "“Té”", "-", "–", "a/b",
    ",",
    "!?", "$9", "l’été", "Ærø", "Y,", "…", ":", "\"", "\n", "ß", "ŉ", "€3", " ", " ", " ", " ", " ", " ", " ", " ", " ",
  ]

  @Test(arguments: Font.Design.allCases) func wordsShapedApartEqualTheWholeLine(design: Font.Design) {
    let selector = FaceSelector(catalog: FontCatalog(faces: FaceRecord.installed()))
    var generator = SeededGenerator(seed: 3)
    for _ in 0..<300 {
      let text = (0..<24).map { _ in Self.pieces.randomElement(using: &generator) ?? "" }.joined()
      var font = Font(1, weight: Bool.random(using: &generator) ? 400 : 700, design: design)
      font.hasMonospacedDigits = Bool.random(using: &generator)
      var request = TextRequest(spans: [.init(text: text, font: font)])
      request.tracking = Bool.random(using: &generator) ? 0 : 1
      let apart = TextShaper.shape(request, with: selector)
      let whole = TextShaper.shape(request, with: selector, reusesWords: false)
      #expect(description(of: apart) == description(of: whole), "\(text)")
    }
  }

  private func description(of text: UnbrokenText) -> [String] {
    text.paragraphs.flatMap(\.clusters).map { cluster in
      let glyphs = text.glyphs[cluster.glyphs].map { glyph in
        if case .outline(let outline, let origin, _) = glyph { "\(outline.digest.low) \(origin)" } else { "bitmap" }
      }
      return
        "\(glyphs) \((cluster.advance * 1e9 + 0.1).rounded()) \(cluster.word) \(cluster.kind) \(cluster.breakBefore)"
    }
  }
}
