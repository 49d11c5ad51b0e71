import FlipbookAssets

/// A run of text in one font and style, with its vertical metrics in points.
struct TextSpan: Sendable {
  /// San Francisco's, so that the default families take the room that text takes on an iPhone.
  private static let systemMetrics: FontMetrics = FontMetrics(ascent: 0.952, descent: 0.241, lineGap: 0)

  let text: String
  let font: Font
  let style: Style?
  let attribute: String?
  var ascent: Double
  var descent: Double
  /// The room above a line that follows another.
  let leading: Double
  var isUnderlined: Bool = false
  var isStruck: Bool = false
  /// Set where it is a part of a longer paragraph.
  var isRightToLeft: Bool?
  /// Shown in place of its text.
  var drawing: InlineDrawing?

  init(_ text: String, font choice: FontChoice, style: Style?, attribute: String?, fonts: FontLibrary) {
    let (font, pitch) = choice.resolved
    let metrics = font.family == nil ? Self.systemMetrics : fonts.metrics(of: font)
    self.text = text
    self.font = font
    self.style = style
    self.attribute = attribute
    ascent = metrics.ascent * font.size
    descent = metrics.descent * font.size
    leading =
      pitch.map { $0 - (Self.systemMetrics.ascent + Self.systemMetrics.descent) * font.size } ?? metrics.lineGap
      * font.size
  }
}
