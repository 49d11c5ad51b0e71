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
    self.file = file
    self.bytes = bytes
    self.separator = separator
  }

  /// Adds the next row to `grid`, or returns false at the end. An empty line is a row of one empty cell.
  mutating func readRow(into grid: inout CellTable) throws(Diagnostic) -> Bool {
    // DOS ends a file with Ctrl-Z, and files that were joined have a byte order mark in the middle.
    guard position < bytes.count, bytes[position] != 0x1A else { return false }
    if bytes[position] == 0xEF, bytes[position...].has("\u{FEFF}") { position += 3 }
    let first = line
    repeat {
      if try !readQuotedCell(into: &grid) { readPlainCell(into: &grid) }
      grid.endCell()
      position += 1
    } while position <= bytes.count && bytes[position - 1] == separator
    grid.endRow(line: first)
    line += 1
    return true
  }

  private func endsCell(_ index: Int) -> Bool {
    index >= bytes.count || bytes[index] == separator || bytes[index] == Self.newline
  }

  private func skippingSpaces(from start: Int) -> Int {
    var index = start
    while index < bytes.count, bytes[index] != separator, bytes[index] == 32 || bytes[index] == 9 { index += 1 }
    return index
  }

  private mutating func readPlainCell(into grid: inout CellTable) {
    let start = position
    while !endsCell(position) { position += 1 }
    guard position > start else { return }
    if (33..<128).contains(bytes[start]), (33..<128).contains(bytes[position - 1]) {
      bytes.withUnsafeBufferPointer { grid.append($0.extracting(start..<position)) }
    } else {
      grid.append(bytes[start..<position].text.trimmed.utf8)
    }
  }

  /// False for a cell that is not quoted, or that merely starts with a quotation.
  private mutating func readQuotedCell(into grid: inout CellTable) throws(Diagnostic) -> Bool {
    var opening = skippingSpaces(from: position)
    // `="007"` is how exports keep Excel from dropping zeros.
    if opening + 1 < bytes.count, bytes[opening] == UInt8(ascii: "=") { opening += 1 }
    guard opening < bytes.count, bytes[opening] == Self.quote else { return false }
    var index = opening + 1
    var breaks = 0
    var hasQuotes = false
    while index < bytes.count {
      if bytes[index] == Self.newline { breaks += 1 }
      index += 1
      guard bytes[index - 1] == Self.quote else { continue }
      if index < bytes.count, bytes[index] == Self.quote {
        index = index + 1
        hasQuotes = true
        continue
      }
      let end = skippingSpaces(from: index)
      guard endsCell(end) else { if breaks == 0 { return false } else { break } }
      let content = bytes[opening + 1..<index - 1]
      grid.append(hasQuotes ? content.replacing([Self.quote, Self.quote], with: [Self.quote]) : content)
      position = end
      line = line + breaks
      return true
    }
    throw file.error(
      "a cell opens a quote that it never closes", hint: "close it, and write a quote inside a cell twice: \"\"",
      line: line)
  }
}
