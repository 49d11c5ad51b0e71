import FlipbookCore
import FlipbookExpression
import FlipbookScene

extension [DataRow] {
  /// One for each column that none of `names` stands for.
  func unusedColumns(besides names: [String], severity: Diagnostic.Severity) -> [Diagnostic] {
    let records = Dictionary(map { ($0.record.names, $0.record) }) { $1 }.values
    let used = Set(records.flatMap { record in names.compactMap(record.place).map { record.names[$0] } })
    return Set(records.flatMap(\.names)).subtracting(used).sorted().map { column in
      Diagnostic(
        severity, rule: "unused-column", "the column `\(column)` of `\(self[0].span.file.path)` matches no param",
        hint: nearestSpelling(to: column, in: names).map { "did you mean `\($0)`?" }
          ?? "declare it under `params`, or name it in the output as `{\(column)}`")
    }
  }
}
