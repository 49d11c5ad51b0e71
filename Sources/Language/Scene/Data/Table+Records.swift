import FlipbookCore
import FlipbookExpression
import FlipbookMedia

extension Table {
  /// A column of words alone holds strings, and any other holds cells.
  func records(in file: SourceFile) -> [Record] {
    let numbers = columns.indices.map { column in rows.map { WrittenNumber($0.cells[column]) } }
    let marks = numbers.map { Set($0.lazy.compactMap { $0?.evidentMark }) }
    let marksOfFile = Set(marks.joined())
    let values = columns.indices.map { column -> [Value] in
      let seen = marks[column].isEmpty ? marksOfFile : marks[column]
      let meanings = zip(rows, numbers[column]).map { row, number in
        let text = row.cells[column]
        return Cell.Meaning(of: text, number, mark: seen.count == 1 ? seen.first : customaryMark(for: text))
      }
      let isWords = meanings.allSatisfy { $0 == .text } && rows.contains { !$0.cells[column].isEmpty }
      return zip(rows, meanings).map { row, meaning in
        isWords
          ? .string(row.cells[column]) : .cell(Cell(row.cells[column], meaning: meaning, in: file, line: row.line))
      }
    }
    let header = Header(columns)
    return rows.indices.map { row in Record(names: columns, values: values.map { $0[row] }, tag: header) }
  }

  /// Spreadsheets part cells by semicolons where the comma is the decimal mark, and by commas where it is not.
  private func customaryMark(for text: String) -> WrittenNumber.Mark? {
    switch separator {
    case ",": .point
    case ";": text.contains(",") ? .comma : nil
    default: text.contains(",") ? nil : .point
    }
  }
}

extension Cell.Meaning {
  /// Spreadsheets write booleans in their own language.
  private static let booleans: [String: Bool] = [
    "true": true, "yes": true, "wahr": true, "vrai": true, "verdadero": true,
    "false": false, "no": false, "falsch": false, "faux": false, "falso": false,
  ]

  init(of text: String, _ number: WrittenNumber?, mark: WrittenNumber.Mark?) {
    if let number {
      self = number.value(preferring: mark).map(Self.number) ?? .ambiguous
    } else if text.utf8.count > 16 {
      self = .text
    } else {
      self = Double(clockTime: text).map(Self.number) ?? Self.booleans[text.lowercased()].map(Self.bool) ?? .text
    }
  }
}
