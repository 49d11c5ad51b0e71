import FlipbookAssets
import FlipbookCore
import FlipbookNotation

/// The glyphs of a listing's tokens, each in its columns. Lengths are in ems, from the left end of the baseline.
final class CodeGlyphs: Sendable {
  private struct Key: Hashable {
    let listing: Digest
    let font: Font
    let fonts: ObjectIdentifier
  }

  private static let recent: LRUCache<Key, CodeGlyphs> = LRUCache(budget: 100_000)

  /// The width of a column.
  let advance: Double
  /// By a token's text. The digits are there too.
  let tokens: [String: [ShapedText.Glyph]]
  let missing: [Unicode.Scalar]
  /// Held so that its address in the key stays its own.
  private let fonts: FontLibrary

  static func of(_ listing: Listing, font: Font, fonts: FontLibrary) -> CodeGlyphs {
    recent.value(
      for: Key(listing: listing.digest, font: font, fonts: ObjectIdentifier(fonts)), costing: 1000 + listing.lines.count
    ) {
      CodeGlyphs(listing, font: font, fonts: fonts)
    }
  }

  private init(_ listing: Listing, font: Font, fonts: FontLibrary) {
    func shape(_ text: String) -> ShapedText { fonts.shape(TextRequest(spans: [.init(text: text, font: font)])) }
    let advance = shape("0").lines[0].width
    var missing: [Unicode.Scalar] = []
    // What comes from another font is centred in its columns, and shrinks if it is wider.
    func fitted(_ text: String, columns: Int) -> [ShapedText.Glyph] {
      let shaped = shape(text)
      missing += shaped.missing
      let (room, width) = (Double(columns) * advance, shaped.lines[0].width)
      let scale = width > room ? room / width : 1
      var glyphs: [ShapedText.Glyph] = []
      for cluster in shaped.lines[0].clusters {
        shaped.forEachGlyph(of: cluster) {
          glyphs.append($0.placed(at: Point(x: (room - width * scale) / 2, y: 0), scale: scale))
        }
      }
      return glyphs
    }
    var characters: [Character: [ShapedText.Glyph]] = [:]
    var tokens: [String: [ShapedText.Glyph]] = [:]
    for (text, width) in listing.lines.flatMap(\.tokens).map({ ($0.text, $0.width) }) + (0...9).map({ (String($0), 1) })
    where tokens[text] == nil {
      // From Hebrew to Mongolian, letters join, stack or run from the right.
      guard !text.unicodeScalars.contains(where: { (0x590...0x1CFF).contains($0.value) }) else {
        tokens[text] = fitted(text, columns: width)
        continue
      }
      var column = 0
      tokens[text] = text.flatMap { character in
        let own = characters[character] ?? fitted(String(character), columns: Listing.width(of: character))
        characters[character] = own
        defer { column += Listing.width(of: character) }
        return own.map { $0.placed(at: Point(x: Double(column) * advance, y: 0)) }
      }
    }
    self.advance = advance
    self.tokens = tokens
    self.missing = missing
    self.fonts = fonts
  }
}
