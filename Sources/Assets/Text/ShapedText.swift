import FlipbookCore

package struct Font: Hashable, Sendable {
  package enum Design: String, CaseIterable, Sendable {
    case `default`, rounded, monospaced, serif
  }

  package var size: Double
  /// 100 to 900; 400 is regular.
  package var weight: Int = 400
  package var isItalic: Bool = false
  package var design: Design = .default
  /// Takes the place of the design's own family.
  package var family: String?
  package var hasMonospacedDigits: Bool = false

  package init(size: Double) { self.size = size }
}

/// Distances from the baseline and between lines, as shares of the font size.
package struct FontMetrics: Hashable, Sendable {
  package var ascent: Double
  package var descent: Double
  package var lineGap: Double

  package init(ascent: Double, descent: Double, lineGap: Double) {
    self.ascent = ascent
    self.descent = descent
    self.lineGap = lineGap
  }
}

/// Text to shape. It is never read as markup.
package struct TextRequest: Hashable, Sendable {
  package struct Span: Hashable, Sendable {
    package var text: String
    package var font: Font
    /// The direction of a paragraph that starts in it, if that is a part of a longer one.
    package var isRightToLeft: Bool?
    /// Drawn in place of its text, which is then one letter.
    package var drawing: InlineDrawing?

    package init(text: String, font: Font) {
      self.text = text
      self.font = font
    }
  }

  package var spans: [Span]
  /// Points added after each cluster, except between letters that join. No advance goes below 0.
  package var tracking: Double = 0
  /// Lines wrap at words, or inside a word that is too long, to stay within it; `nil` for no limit.
  package var width: Double?
  /// The last line kept ends in an ellipsis if text was dropped.
  package var lineLimit: Int?
  /// `nil` leaves it to the text.
  package var language: Language?

  package init(spans: [Span]) { self.spans = spans }
}

/// Lines of positioned glyphs, in points. Stacking and aligning the lines is left to the caller.
package final class ShapedText: Sendable {
  package enum Glyph: Sendable {
    /// One em high with y downward, to be scaled by `size` and moved to `origin`.
    case outline(Outline, origin: Point, size: Double)
    /// A colour glyph, stretched over the rectangle.
    case bitmap(Bitmap, Rect)
  }

  /// The smallest piece that may move alone: a letter with its marks, a ligature, a syllable, a whole emoji.
  package struct Cluster: Sendable {
    /// Its part of the text's `glyphs`, and the size to which they are scaled.
    var glyphs: Range<Int>
    var size: Double
    package var x: Double
    package var advance: Double
    package var span: Int
    /// Counts words through the whole text; punctuation belongs to the word it touches.
    package var word: Int
    package var isSpace: Bool
    /// The first that it shows.
    package var character: Unicode.Scalar
  }

  package struct Line: Sendable {
    /// In reading order, whatever their direction on the page.
    package var clusters: [Cluster]
    /// Without the space at which it wrapped.
    package var width: Double
    package var isRightToLeft: Bool
  }

  /// At least one, even for empty text.
  package let lines: [Line]
  package let isTruncated: Bool
  /// Characters that no font has. Each is drawn as the font's missing-glyph box.
  package var missing: [Unicode.Scalar] { source.missing }
  let source: UnbrokenText
  /// The source's, and then those of hyphens and ellipses.
  private let glyphs: [Glyph]
  /// Whether a word was too long for a line, and wraps where no break is allowed.
  package let breaksWord: Bool

  init(lines: [Line], glyphs: [Glyph], isTruncated: Bool, breaksWord: Bool, source: UnbrokenText) {
    self.lines = lines
    self.glyphs = glyphs
    self.isTruncated = isTruncated
    self.breaksWord = breaksWord
    self.source = source
  }

  /// Relative to the line's left end on its baseline, so the cluster's `x` is already in them.
  @inline(__always) package func forEachGlyph(of cluster: Cluster, _ body: (Glyph) -> Void) {
    for index in cluster.glyphs { body(glyphs[index].placed(at: Point(x: cluster.x, y: 0), scale: cluster.size)) }
  }
}
