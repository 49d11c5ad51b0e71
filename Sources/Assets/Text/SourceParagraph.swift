/// The text between two hard line breaks, without control characters.
struct SourceParagraph {
  /// The span in which it starts, which an empty paragraph has too.
  let firstSpan: Int
  var scalars: [Unicode.Scalar] = []
  /// The span of each scalar.
  var spans: [Int] = []

  /// At least one, and one more for each line break.
  static func split(_ spans: [TextRequest.Span]) -> [SourceParagraph] {
    var paragraphs: [SourceParagraph] = []
    var current = SourceParagraph(firstSpan: 0)
    var previous: Unicode.Scalar?
    for (index, span) in spans.enumerated() {
      for scalar in span.text.unicodeScalars {
        switch scalar {
        case "\n" where previous == "\r": break
        case "\n"..."\r", "\u{85}", "\u{2028}", "\u{2029}":
          paragraphs.append(current)
          current = SourceParagraph(firstSpan: index)
        case ..<"\t", "\u{E}"..<" ", "\u{7F}"..."\u{9F}": break
        default:
          current.scalars.append(scalar)
          current.spans.append(index)
        }
        previous = scalar
      }
    }
    return paragraphs + [current]
  }
}
