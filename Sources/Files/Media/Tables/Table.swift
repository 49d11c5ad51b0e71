import FlipbookCore

/// The text of a CSV or TSV file, by column.
package struct Table: Sendable {
  package struct Row: Sendable {
    package let line: Int
    package var cells: [String]
    /// Set if the cells do not fit the header. The other rows are none the worse for it.
    package var fault: Diagnostic?

    /// Up to the last cell that holds anything.
    var width: Int { (cells.lastIndex { !$0.isEmpty } ?? -1) + 1 }
  }

  package let separator: Unicode.Scalar
  package private(set) var columns: [String] = []
  /// Without the empty ones. Each has a cell for every column.
  package private(set) var rows: [Row] = []

  package init(_ file: SourceFile) throws(Diagnostic) {
    var scanner = try RowScanner(detectingSeparatorOf: file)
    separator = Unicode.Scalar(scanner.separator)
    var all: [Row] = []
    while let row = try scanner.next() {
      if row.width > 0 || all.last?.width != 0 { all.append(row) }
      if row.width > 0 { rows.append(row) }
      guard rows.count > Limit.rows.most + 1 else { continue }
      throw Limit.rows.passed(by: "`\(file.path)`", hint: "split it into several")
    }
    guard let header = Array(all.prefix(RowScanner.sampleSize)).header ?? rows.first else {
      throw file.fault("the table is empty", hint: "its first row names the columns", line: 1)
    }
    // Files that were joined repeat their header.
    rows.removeAll { $0.line <= header.line || (header.width > 1 && $0.cells == header.cells) }
    try arrange(under: header, in: file)
  }

  private mutating func arrange(under header: Row, in file: SourceFile) throws(Diagnostic) {
    let names = header.cells.prefix(header.width).map {
      $0.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }
    let kept = names.indices.filter { index in
      !names[index].isEmpty || rows.contains { $0.cells.dropFirst(index).first?.isEmpty == false }
    }
    columns = kept.map { names[$0].isEmpty ? "column\($0 + 1)" : names[$0] }
    var seen: Set<String> = []
    if let repeated = columns.first(where: { !seen.insert($0).inserted }) {
      throw file.fault(
        "two columns are named `\(repeated)`", hint: "rename one; the first row names the columns", line: header.line)
    }
    for (index, row) in rows.enumerated() {
      rows[index].cells = kept.map { $0 < row.cells.count ? row.cells[$0] : "" }
      guard row.width > names.count else { continue }
      rows[index].fault = file.fault(
        "this row has \(row.width) cells, but the header on line \(header.line) names \(names.count)",
        hint: "put double quotes around a cell that holds the separator, or name the extra column", line: row.line)
    }
  }
}
