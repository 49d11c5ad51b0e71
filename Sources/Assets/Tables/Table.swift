import FlipbookCore
import FlipbookLocale

/// The cells of a CSV file or of a workbook's sheet, under their columns' names. It has no empty rows.
package struct Table: Sendable {
  /// What a workbook holds behind the text that a cell shows.
  package enum StoredValue: Sendable {
    case number(Double)
    case date(CalendarDate)
  }

  /// For messages. That of a workbook has no text, and its lines are the sheet's rows.
  package let file: SourceFile
  /// `nil` for a workbook.
  package let separator: Unicode.Scalar?
  package private(set) var columns: [String] = []
  private let grid: CellTable
  private let header: SampleRow
  /// The grid's rows and columns that are the table's.
  private var rows: [UInt32] = []
  private var places: [Int] = []

  package init(_ file: SourceFile) throws(Diagnostic) {
    var scanner = try RowScanner(detectingSeparatorOf: file)
    var grid = CellTable()
    grid.reserve(forTextOf: file.text.utf8.count)
    while try scanner.readRow(into: &grid) { try Self.requireRoom(in: grid, of: file) }
    try self.init(grid, separator: Unicode.Scalar(scanner.separator), in: file)
  }

  init(_ grid: CellTable, separator: Unicode.Scalar?, in file: SourceFile) throws(Diagnostic) {
    guard case let sample = grid.sample, let header = sample.header ?? sample.first(where: { $0.width > 0 }) else {
      throw file.error("the table is empty", hint: "its first row names the columns", line: 1)
    }
    self.file = file
    self.separator = separator
    self.grid = grid
    self.header = header
    let width = header.width
    for row in header.index + 1..<grid.rowCount where grid.width(ofRow: row) > 0 {
      // Files that were joined repeat their header.
      let isHeader = width > 1 && (0..<width).allSatisfy { grid.text(inRow: row, column: $0) == header.cells[$0] }
      if !isHeader { rows.append(UInt32(row)) }
    }
    guard rows.count <= Limit.rows.most else { throw Self.tooManyRows(in: file) }
    let names = header.cells.prefix(width).map { $0.split(whereSeparator: \.isWhitespace).joined(separator: " ") }
    places = names.indices.filter { column in
      !names[column].isEmpty || rows.contains { !grid.text(inRow: Int($0), column: column).isEmpty }
    }
    columns = places.map { names[$0].isEmpty ? "column\($0 + 1)" : names[$0] }
    var seen: Set<String> = []
    if let repeated = columns.first(where: { !seen.insert($0).inserted }) {
      throw file.error(
        "two columns are named `\(repeated)`", hint: "rename one; the first row names the columns",
        line: grid.line(ofRow: header.index))
    }
  }

  package var rowCount: Int { rows.count }

  package func line(ofRow row: Int) -> Int { grid.line(ofRow: Int(rows[row])) }
  package func text(inRow row: Int, column: Int) -> String { grid.text(inRow: Int(rows[row]), column: places[column]) }

  package func storedValue(inRow row: Int, column: Int) -> StoredValue? {
    grid.value(inRow: Int(rows[row]), column: places[column])
  }

  /// Returns an error if the row's cells do not fit the header. The other rows are none the worse for it.
  package func error(ofRow row: Int) -> Diagnostic? {
    // In a workbook, no separator can have split a cell, so what stands further out is a remark.
    guard separator != nil, case let width = grid.width(ofRow: Int(rows[row])), width > header.width else { return nil }
    return file.error(
      "this row has \(width) cells, but the header on line \(grid.line(ofRow: header.index)) names \(header.width)",
      hint: separator == nil
        ? "name the extra column"
        : "put double quotes around a cell that holds the separator, or name the extra column",
      line: line(ofRow: row))
  }

  /// Each row of a table may have an empty one after it.
  static func requireRoom(in grid: CellTable, of file: SourceFile) throws(Diagnostic) {
    guard grid.rowCount <= 2 * Limit.rows.most + SampleRow.count else { throw tooManyRows(in: file) }
  }

  private static func tooManyRows(in file: SourceFile) -> Diagnostic {
    Limit.rows.passed(by: "`\(file.path)`", hint: "split it into several")
  }
}
