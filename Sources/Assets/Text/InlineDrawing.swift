import FlipbookCore

/// Glyphs that were set elsewhere, as a formula's are, and stand in a line of text as one letter. Lengths are in ems.
package struct InlineDrawing: Hashable, Sendable {
  /// The text of its span. No line breaks beside it, and it kerns with next to nothing.
  package static let placeholder: String = "H"

  let glyphs: [ShapedText.Glyph]
  let advance: Double
  private let digest: Digest

  /// `digest` stands for the glyphs.
  package init(glyphs: [ShapedText.Glyph], advance: Double, digest: Digest) {
    self.glyphs = glyphs
    self.advance = advance
    self.digest = digest.adding(advance)
  }

  package static func == (a: InlineDrawing, b: InlineDrawing) -> Bool { a.digest == b.digest }
  package func hash(into hasher: inout Hasher) { hasher.combine(digest) }
}

extension UnbrokenText {
  /// Puts the spans' drawings in the place of their letters.
  mutating func insertDrawings(of spans: [TextRequest.Span]) {
    guard spans.contains(where: { $0.drawing != nil }) else { return }
    for paragraph in paragraphs.indices {
      for (place, cluster) in paragraphs[paragraph].clusters.enumerated() {
        guard let drawing = spans[cluster.span].drawing else { continue }
        paragraphs[paragraph].clusters[place].glyphs = drawing.glyphs.indices.moved(by: glyphs.count)
        paragraphs[paragraph].clusters[place].advance = drawing.advance
        glyphs += drawing.glyphs
      }
    }
  }
}
