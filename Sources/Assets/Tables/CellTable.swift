import FlipbookCore
import FlipbookLocale

/// Rows of cells in one buffer, which takes a few bytes a cell beside the text.
struct CellTable: Sendable {
  private var text: [UInt8] = []
  /// Where each cell starts in `text`, and each row among the cells. Both have one more entry, for the end.
  private var cellStarts: [UInt32] = [0]
  private var rowStarts: [UInt32] = [0]
  private var lines: [UInt32] = []
  /// By cell. Only a workbook has them.
  private var values: [Table.StoredValue?] = []

  var rowCount: Int { lines.count }

  /// Room that is never written takes no memory, while growing would leave each smaller buffer behind.
  mutating func reserve(forTextOf size: Int) {
    text.reserveCapacity(size)
    cellStarts.reserveCapacity(size / 4)
  }

  /// Adds to the cell that is being made.
  mutating func append(_ bytes: some Sequence<UInt8>) { text.append(contentsOf: bytes) }

  mutating func endCell(holding value: Table.StoredValue? = nil) {
    if let value {
      values.append(contentsOf: repeatElement(nil, count: cellStarts.count - 1 - values.count))
      values.append(value)
    }
    cellStarts.append(UInt32(text.count))
  }

  /// A run of empty rows is kept as one, since it may set a title apart.
  mutating func endRow(line: Int) {
    let first = Int(rowStarts[rowCount])
    if cellStarts[first] == text.count, rowCount > 0, width(ofRow: rowCount - 1) == 0 {
      cellStarts.removeLast(cellStarts.count - 1 - first)
    } else {
      rowStarts.append(UInt32(cellStarts.count - 1))
      lines.append(UInt32(clamping: line))
    }
  }

  func line(ofRow row: Int) -> Int { Int(lines[row]) }

  /// Up to the last cell that holds anything.
  func width(ofRow row: Int) -> Int {
    let cells = cells(ofRow: row)
    return cells.last { cellStarts[$0] < cellStarts[$0 + 1] }.map { $0 - cells.lowerBound + 1 } ?? 0
  }

  /// Empty beyond the row's end.
  func text(inRow row: Int, column: Int) -> String {
    guard case let cell = Int(rowStarts[row]) + column, cell < rowStarts[row + 1] else { return "" }
    return text.withUnsafeBufferPointer {
      String(decoding: $0.extracting(Int(cellStarts[cell])..<Int(cellStarts[cell + 1])), as: UTF8.self)
    }
  }

  func value(inRow row: Int, column: Int) -> Table.StoredValue? {
    guard case let cell = Int(rowStarts[row]) + column, cell < min(Int(rowStarts[row + 1]), values.count) else {
      return nil
    }
    return values[cell]
  }

  /// The first rows, from which the header is told.
  var sample: [SampleRow] {
    (0..<min(rowCount, SampleRow.count)).map { row in
      SampleRow(index: row, cells: (0..<cells(ofRow: row).count).map { text(inRow: row, column: $0) })
    }
  }

  private func cells(ofRow row: Int) -> Range<Int> { Int(rowStarts[row])..<Int(rowStarts[row + 1]) }
}

/// One of the first rows of a grid.
struct SampleRow {
  static let count: Int = 100

  let index: Int
  let cells: [String]

  /// Up to the last cell that holds anything.
  var width: Int { (cells.lastIndex { !$0.isEmpty } ?? -1) + 1 }
}
