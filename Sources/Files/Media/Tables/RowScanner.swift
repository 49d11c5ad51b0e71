import FlipbookCore

/// Cuts text into rows of cells, as RFC 4180 has it and as people type it.
struct RowScanner {
  private static let quote: UInt8 = UInt8(ascii: "\"")
  private static let newline: UInt8 = UInt8(ascii: "\n")

  let separator: UInt8
  private let file: SourceFile
  private let bytes: [UInt8]
  private var position: Int = 0
  private var line: Int = 1

  init(_ file: SourceFile, bytes: [UInt8], separator: UInt8) {
    (self.file, self.bytes, self.separator) = (file, bytes, separator)
  }

  /// An empty line is a row of one empty cell.
  mutating func next() throws(Diagnostic) -> Table.Row? {
    guard position < bytes.count else { return nil }
    var row = Table.Row(line: line, cells: [])
    repeat {
      row.cells.append(try quotedCell() ?? plainCell())
      position += 1
    } while position <= bytes.count && bytes[position - 1] == separator
    line += 1
    return row
  }

  private func endsCell(_ index: Int) -> Bool {
    index >= bytes.count || bytes[index] == separator || bytes[index] == Self.newline
  }

  private func skippingSpaces(from start: Int) -> Int {
    bytes[start...].firstIndex { $0 == separator || ($0 != 32 && $0 != 9) } ?? bytes.count
  }

  private mutating func plainCell() -> String {
    let start = position
    while !endsCell(position) { position += 1 }
    return String(decoding: bytes[start..<position], as: UTF8.self).trimmed
  }

  /// `nil` for a cell that is not quoted, or that merely starts with a quotation.
  private mutating func quotedCell() throws(Diagnostic) -> String? {
    var index = skippingSpaces(from: position)
    // `="007"` is how exports keep Excel from dropping zeros.
    if bytes[index...].starts(with: "=\"".utf8) { index += 1 }
    guard bytes[index...].first == Self.quote else { return nil }
    var content: [UInt8] = []
    while let closing = bytes[(index + 1)...].firstIndex(of: Self.quote) {
      content += bytes[(index + 1)..<closing]
      index = closing + 1
      if bytes[index...].first == Self.quote {
        content.append(Self.quote)
        continue
      }
      let (end, breaks) = (skippingSpaces(from: index), content.count { $0 == Self.newline })
      guard endsCell(end) else { if breaks == 0 { return nil } else { break } }
      (position, line) = (end, line + breaks)
      return String(decoding: content, as: UTF8.self)
    }
    throw file.fault(
      "a cell opens a quote that it never closes", hint: "close it, and write a quote inside a cell twice: \"\"",
      line: line)
  }
}
