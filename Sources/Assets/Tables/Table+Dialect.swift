import FlipbookCore
import FlipbookLocale

// What a file does not say about itself: its separator, and which row is its header.
extension RowScanner {
  /// The separator that gives the most rows of one length wins, and of equals the one that is rarer in prose.
  init(detectingSeparatorOf file: SourceFile) throws(Diagnostic) {
    let bytes = Array(file.text.utf8)
    let opening = bytes.prefix { $0 != 10 }.filter { $0 != UInt8(ascii: "\"") }
    if opening.count > 4, opening.starts(with: "sep=".utf8), opening[4] < 128 {
      self.init(file, bytes: bytes, separator: opening[4])
      var skipped = CellTable()
      _ = try readRow(into: &skipped)
      return
    }
    let candidates = "\t;,|".utf8.map { RowScanner(file, bytes: bytes, separator: $0) }
    let scores = candidates.map(\.score)
    guard let best = scores.max(), best > 0, let index = scores.firstIndex(of: best) else {
      // One column: no file holds a zero byte, so commas stay in their cells.
      self.init(file, bytes: bytes, separator: 0)
      return
    }
    self = candidates[index]
  }

  private var score: Int {
    var scanner = self
    var grid = CellTable()
    while grid.rowCount < SampleRow.count, (try? scanner.readRow(into: &grid)) == true {}
    let rows = grid.sample
    guard let header = rows.header, header.cells.count > 1 else { return 0 }
    let body = rows.filter { $0.index > header.index && $0.width > 0 }
    if rows.contains(where: { $0.index < header.index && $0.width > 0 }) {
      // Under a title, this may be one column in which some cells hold a comma.
      let isNamed = header.cells.contains { $0.contains(where: \.isLetter) }
      guard isNamed, 2 * body.count(where: { $0.cells.count > 1 }) > body.count else { return 0 }
    }
    // A header names things, so one that holds another separator was most likely cut by the wrong one.
    let isClean = !header.cells.contains { $0.utf8.contains(where: "\t;".utf8.contains) }
    return (isClean ? 4 : 1) * (1 + body.count { $0.cells.count == header.cells.count })
  }
}

extension [SampleRow] {
  /// The first row that is not a title. A title is narrower than the table, and either by far or set off by a gap.
  var header: SampleRow? {
    let counts = Dictionary(grouping: map(\.width).filter { $0 > 1 }) { $0 }
    let usual = counts.max { ($0.value.count, $0.key) < ($1.value.count, $1.key) }?.key ?? 1
    let blocks = split { $0.width == 0 }
    let table = blocks.first { $0.contains { $0.width >= usual } }
    let first = table?.first { row in
      row.width >= usual || (2 * row.width > usual && row.cells.count { !$0.isEmpty } > 1)
    }
    guard let first, case let rest = filter({ $0.index > first.index && $0.width > 0 }), rest.count > 1 else {
      return first
    }
    // A title that holds the separator looks like a header, but then the row after it looks more so.
    let names = rest[0].cells.prefix(rest[0].width)
    guard names.count >= usual, names.allSatisfy({ !$0.isEmpty && WrittenNumber($0) == nil }) else { return first }
    let headsNumbers = names.indices.contains { column in
      rest.dropFirst().allSatisfy { column < $0.width && WrittenNumber($0.cells[column]) != nil }
    }
    return headsNumbers && (first.width < usual || table?.count == 1) ? rest[0] : first
  }
}
