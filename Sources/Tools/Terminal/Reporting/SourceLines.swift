import FlipbookCore

/// A file indexed once, so that each excerpt costs the same however long the file or the line.
package struct SourceLines {
  /// A line, or the part of a long one around a span, and the cells that the span takes in it.
  package struct Excerpt: Equatable {
    package var text: String
    package var start: Int
    package var width: Int
  }

  /// The most code points that an excerpt shows.
  private static let window: Int = 120

  private let scalars: [Unicode.Scalar]
  private var lines: [Range<Int>] = []

  package init(_ file: SourceFile) {
    scalars = Array(file.text.unicodeScalars)
    var start = scalars.first == "\u{FEFF}" ? 1 : 0
    for (index, scalar) in scalars.enumerated() where scalar == "\n" || scalar == "\r" {
      let endsCRLF = scalar == "\n" && index > 0 && scalars[index - 1] == "\r"
      if !endsCRLF { lines.append(start..<index) }
      start = index + 1
    }
    lines.append(start..<scalars.count)
  }

  package func excerpt(for span: SourceSpan) -> Excerpt? {
    guard (1...lines.count).contains(span.line) else { return nil }
    let line = lines[span.line - 1]
    let start = line.lowerBound + span.column.clamped(to: 1...line.count + 1) - 1
    let from = max(line.lowerBound, min(start - Self.window / 3, line.upperBound - Self.window))
    let to = min(line.upperBound, from + Self.window)
    let end = start + span.length.clamped(to: 0...to - start)
    let before = (from > line.lowerBound ? "…" : "") + printable(scalars[from..<start])
    let marked = printable(scalars[start..<end])
    let after = printable(scalars[end..<to]) + (to < line.upperBound ? "…" : "")
    return Excerpt(
      text: before + marked + after, start: displayWidth(of: before), width: max(1, displayWidth(of: marked)))
  }
}
