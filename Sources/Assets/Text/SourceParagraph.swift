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
      if spans.count == 1 { current.scalars.reserveCapacity(min(span.text.utf8.count, 1024)) }
      func finishSpan() { current.spans += repeatElement(index, count: current.scalars.count - current.spans.count) }
      for scalar in span.text.unicodeScalars {
        switch scalar {
        case " "..."~": current.scalars.append(scalar)
        case "\n" where previous == "\r": break
        case "\n"..."\r", "\u{85}", "\u{2028}", "\u{2029}":
          finishSpan()
          paragraphs.append(current)
          current = SourceParagraph(firstSpan: index)
        case ..<"\t", "\u{E}"..<" ", "\u{7F}"..."\u{9F}": break
        default: current.scalars.append(scalar)
        }
        previous = scalar
      }
      finishSpan()
    }
    return paragraphs + [current]
  }
}
