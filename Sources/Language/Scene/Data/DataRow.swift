import FlipbookAssets
import FlipbookCore
import FlipbookExpression

/// One row of a batch, whose cells take the place of the params that they are named after.
package struct DataRow: Sendable {
  package let record: Record
  package let span: SourceSpan
  /// Why it cannot be used, though the other rows can.
  package let error: Diagnostic?
  /// A record with every field that any row of the file has.
  let columns: Record

  /// The rows of a table, or the objects of a JSON list. There is at least one.
  package static func all(inFile path: String, options: DataOptions = DataOptions()) throws(Diagnostic) -> [DataRow] {
    let data = try DataFile(at: path, options: options)
    guard let (values, lines) = data.rows else {
      throw data.file.error("subtitles are no table", hint: "name a CSV or JSON file, or a workbook", line: 1)
    }
    guard !values.isEmpty else {
      throw Diagnostic(
        rule: "unreadable-data", "`\(path)` has no rows", hint: "the first row names the columns, and the data follows")
    }
    let names = values.lazy.flatMap { $0.record?.names ?? [] }.withoutRepeats
    let columns = Record(names: names, values: names.map { _ in .none }, tag: Header(names))
    return zip(values, lines).map { value, line in
      let misfit =
        value.record != nil
        ? nil
        : data.file.error(
          "a row is an object, but this is \(value.type.noun)", hint: #"write [{"name": "value"}, ...]"#, line: line)
      return DataRow(
        record: value.record ?? Record(names: [], values: []), span: SourceSpan(file: data.file, line: line, column: 1),
        error: misfit ?? data.errors[line], columns: columns)
    }
  }
}
