import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLocale
import Synchronization

/// A table as records, whose cells are read when an expression asks for them.
final class TableRecords: RecordSource {
  let table: Table
  private let options: DataOptions
  /// A column of words alone holds strings, and any other holds cells.
  private let holdsWords: [Bool]
  /// By column, each worked out for the first cell that needs it.
  private let marks: Mutex<[Int: MarkEvidence]> = Mutex([:])
  private let dates: Mutex<[Int: DateSpelling]> = Mutex([:])

  init(_ table: Table, options: DataOptions) {
    self.table = table
    self.options = options
    holdsWords = table.columns.indices.map { column in
      var isEmpty = true
      return (0..<table.rowCount).allSatisfy { row in
        let text = table.text(inRow: row, column: column)
        isEmpty = isEmpty && text.isEmpty
        return table.storedValue(inRow: row, column: column) == nil && Cell.Meaning.isWord(text)
      } && !isEmpty
    }
  }

  var type: ValueType { .record(Dictionary(zip(table.columns, holdsWords.map { $0 ? .string : .any })) { $1 }) }

  var records: [Record] {
    let names = table.columns
    let header = Header(table.columns)
    return (0..<table.rowCount).map { Record(names: names, row: $0, of: self, header: header) }
  }

  func value(inRow row: Int, column: Int) -> Value {
    let text = table.text(inRow: row, column: column)
    guard !holdsWords[column] else { return .string(text) }
    let meaning: Cell.Meaning =
      switch table.storedValue(inRow: row, column: column) {
      case .number(let number): .number(number)
      case .date(let date): .date(date)
      case nil: Cell.Meaning(of: text, mark: mark(for: text, in: column), dates: dateSpelling(of: column))
      }
    return .cell(Cell(text, meaning: meaning, in: table.file, line: table.line(ofRow: row)))
  }

  /// Those that were typed, and not formatted by a workbook.
  private func texts(in column: Int) -> some Sequence<String> {
    (0..<table.rowCount).lazy.filter { [table] in table.storedValue(inRow: $0, column: column) == nil }
      .map { [table] in table.text(inRow: $0, column: column) }
  }

  private func dateSpelling(of column: Int) -> DateSpelling {
    dates.withLock { known in
      if let spelling = known[column] { return spelling }
      known[column] = DateSpelling(of: texts(in: column), declared: options.dateOrder)
      return known[column] ?? .none
    }
  }

  /// For a number that could have either. The column decides, then the file, then the separator.
  private func mark(for text: String, in column: Int) -> WrittenNumber.Mark? {
    if let declared = options.decimalMark { return declared }
    let own = evidence(in: column)
    let seen =
      own.marks.isEmpty
      ? Set(table.columns.indices.filter { !holdsWords[$0] }.flatMap { evidence(in: $0).marks }) : own.marks
    guard seen.count != 1 else { return seen.first }
    // Spreadsheets part cells by semicolons where the comma is the decimal mark. But they give a column one number of
    // decimals, so `3,645` beside `330` may well be thousands.
    return switch table.separator {
    case ",": .point
    case ";": text.contains(",") && !own.hasWholeNumbers ? .comma : nil
    default: text.contains(",") ? nil : .point
    }
  }

  private func evidence(in column: Int) -> MarkEvidence {
    marks.withLock { known in
      if let evidence = known[column] { return evidence }
      var evidence = MarkEvidence()
      for case let number? in texts(in: column).lazy.map(WrittenNumber.init) {
        if let mark = number.evidentMark { evidence.marks.insert(mark) }
        if number.isWhole { evidence.hasWholeNumbers = true }
      }
      known[column] = evidence
      return evidence
    }
  }
}

/// What the numbers of a column show about its decimal mark.
private struct MarkEvidence {
  var marks: Set<WrittenNumber.Mark> = []
  var hasWholeNumbers: Bool = false
}
