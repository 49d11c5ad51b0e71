import FlipbookCore
import FlipbookExpression

/// The rows that a scene gives a table, read by column.
struct TableData {
  private let records: [Record]
  /// In the order in which they first occur.
  let names: [String]

  init(_ rows: [Value]) throws(Diagnostic) {
    let titles = rows.first?.list?.map(\.text)
    records = try rows.dropFirst(titles == nil ? 0 : 1).map { row throws(Diagnostic) in
      if let record = row.record { return record }
      if let titles, let values = row.list, values.count <= titles.count {
        return Record(names: Array(titles.prefix(values.count)), values: values)
      }
      throw Diagnostic(
        rule: "wrong-type", "`\(row.text.prefix(40))` is no row of this table",
        hint: "write each as `{name: value}`, or as a list that is no longer than the first")
    }
    names = titles ?? records.lazy.flatMap(\.names).withoutRepeats
  }

  var count: Int { records.count }

  /// A row that lacks the field has an empty cell.
  func column(_ name: String) throws(Diagnostic) -> [Value] {
    let values = records.map { $0[name] }
    guard records.isEmpty || names.contains(name) || values.contains(where: { $0 != nil }) else {
      throw Diagnostic(
        rule: "unknown-field", "the rows have no field `\(name.prefix(40))`",
        hint: spellingHint(for: name, in: names, otherwise: "they have " + names.prefix(12).joined(separator: ", ")))
    }
    return values.map { $0 ?? .none }
  }

  /// Where no field tells the rows apart, all of them together do.
  func keys(by name: String?) throws(Diagnostic) -> [String] {
    if let name {
      let keys = try column(name).map(\.text)
      var seen: Set<String> = []
      guard let twice = keys.first(where: { !seen.insert($0).inserted }) else { return keys }
      throw Diagnostic(
        rule: "duplicate-item", "two rows have the key `\(twice.prefix(40))`",
        hint: "choose a field that differs for every row")
    }
    let distinct = try names.map(column).filter { Set($0.map(\.text)).count == records.count }
    let chosen = distinct.first { $0.contains { $0.number == nil } } ?? distinct.first
    return (chosen ?? records.map(Value.record)).map(\.text)
  }
}
