import FlipbookAssets
import FlipbookCore
import FlipbookSyntax

extension JSON {
  init(_ members: KeyValuePairs<String, JSON>) { self = .object(members.map { ($0.key, $0.value) }) }

  init(_ number: Int) { self = .number(Double(number)) }
}

// The protocol counts lines from 0, and columns in UTF-16 units.
extension SourceText {
  /// A position past the end of its line, or of the text, stands for that end.
  func offset(at position: JSON) -> Int {
    let start = SourceSpan(file: file, line: max(0, position["line"].int ?? 0) + 1, column: 1)
    guard let line = offset(of: start).map(line(at:)) else { return scalars.count }
    var units = position["character"].int ?? 0
    return line.first { offset in
      defer { units -= scalars[offset].utf16.count }
      return units <= 0
    } ?? line.upperBound
  }

  func json(of range: Range<Int>) -> JSON {
    JSON(["start": position(at: range.lowerBound), "end": position(at: range.upperBound)])
  }

  /// Empty, at the end of the text, if the span lies outside it.
  func range(of span: SourceSpan) -> Range<Int> {
    let start = offset(of: span) ?? scalars.count
    return start..<min(start + span.length, line(at: start).upperBound)
  }

  private func position(at offset: Int) -> JSON {
    let units = scalars[line(at: offset).lowerBound..<offset].reduce(0) { $0 + $1.utf16.count }
    return JSON(["line": JSON(span(at: offset).line - 1), "character": JSON(units)])
  }
}

extension SourceSpan {
  var location: JSON {
    let source = SourceText(file)
    return JSON(["uri": .string(file.uri), "range": source.json(of: source.range(of: self))])
  }
}
