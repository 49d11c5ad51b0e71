import FlipbookCore

extension String {
  /// Without trailing spaces and tabs, and with a last line break. Neither shows, and block text would keep both.
  var withTidyLineEnds: String {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(utf8.count + 1)
    func endLine() {
      while bytes.last == UInt8(ascii: " ") || bytes.last == UInt8(ascii: "\t") { bytes.removeLast() }
      bytes.append(UInt8(ascii: "\n"))
    }
    for byte in utf8 { if byte == UInt8(ascii: "\n") { endLine() } else { bytes.append(byte) } }
    if utf8.last != UInt8(ascii: "\n") { endLine() }
    return String(decoding: bytes, as: UTF8.self)
  }
}

/// Finds lines and columns from code point offsets. libyaml's own would count U+2028 as a line break; editors do not.
package struct SourceText {
  package let file: SourceFile
  package let scalars: [Unicode.Scalar]
  private let lineStarts: [Int]

  package init(_ file: SourceFile) { self.init(file, as: file.text) }

  /// `text` has all that it keeps of the file's at the same line and column.
  init(_ file: SourceFile, as text: String) {
    let scalars = Array(text.unicodeScalars)
    self.file = file
    self.scalars = scalars
    lineStarts = [0] + scalars.indices.lazy.filter { scalars[$0] == "\n" }.map { $0 + 1 }
  }

  /// Cut at the end of the line on which it starts.
  package func span(at start: Int, to end: Int = 0) -> SourceSpan {
    let line = lineIndex(at: start)
    let length = max(1, min(end, lineEnd(line)) - start)
    return SourceSpan(file: file, line: line + 1, column: start - lineStarts[line] + 1, length: length)
  }

  /// Where a span starts; `nil` if that is not in this text.
  package func offset(of span: SourceSpan) -> Int? {
    guard lineStarts.indices.contains(span.line - 1), span.column >= 1 else { return nil }
    let offset = lineStarts[span.line - 1] + span.column - 1
    return offset <= lineEnd(span.line - 1) ? offset : nil
  }

  /// `nil` if the edit is for another file, or what it replaces is not there.
  package func range(replacedBy edit: Diagnostic.Edit) -> Range<Int>? {
    guard edit.span.file.path == file.path, let from = offset(of: edit.span) else { return nil }
    let old = Array(edit.old.unicodeScalars)
    return (from...line(at: from).upperBound).first { scalars[$0...].starts(with: old) }.map { $0..<$0 + old.count }
  }

  /// The line that holds `offset`, without its line break.
  package func line(at offset: Int) -> Range<Int> {
    let line = lineIndex(at: offset)
    return lineStarts[line]..<lineEnd(line)
  }

  func restOfLine(from offset: Int) -> ArraySlice<Unicode.Scalar> {
    offset < scalars.count ? scalars[offset..<lineEnd(lineIndex(at: offset))] : []
  }

  /// Follows a scalar's text through its source, past quotes, folds and indentation. Empty if an escape loses it.
  func stretches(of text: String, in range: Range<Int>, isPlain: Bool) -> [Node.Stretch] {
    guard !range.isEmpty else { return [] }
    let opener = scalars[range.lowerBound]
    let isBlock = !isPlain && (opener == "|" || opener == ">")
    var position = isBlock ? lineEnd(lineIndex(at: range.lowerBound)) : range.lowerBound + (isPlain ? 0 : 1)
    var stretches = [Node.Stretch]()
    var shift = Int?.none
    for (offset, scalar) in text.unicodeScalars.enumerated() where scalar != " " && scalar != "\n" {
      // In double quotes, `\n` stands for a line break, which is skipped like any other.
      while position < range.upperBound, scalars[position] != scalar {
        let isBreak = opener == "\"" && scalars[position..<range.upperBound].starts(with: ["\\", "n"])
        guard isBreak || " \t\n'\\".unicodeScalars.contains(scalars[position]) else { return [] }
        position += isBreak ? 2 : 1
      }
      guard position < range.upperBound else { return [] }
      if position - offset != shift || scalars[max(0, position - 1)] == "\n" {
        let place = span(at: position)
        stretches.append(Node.Stretch(offset: offset, line: place.line, column: place.column))
        shift = position - offset
      }
      position += 1
    }
    return stretches
  }

  /// Lines count from 1.
  func offsets(ofLines lines: ClosedRange<Int>) -> Range<Int> {
    lineStarts[lines.lowerBound - 1]..<lineEnd(lines.upperBound - 1)
  }

  private func lineEnd(_ line: Int) -> Int { line + 1 < lineStarts.count ? lineStarts[line + 1] - 1 : scalars.count }

  private func lineIndex(at offset: Int) -> Int { max(0, lineStarts.partitionIndex { $0 > offset } - 1) }
}
