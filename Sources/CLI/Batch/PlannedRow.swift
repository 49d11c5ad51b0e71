import FlipbookCore
import FlipbookDriver
import FlipbookOutput
import FlipbookPlatform
import FlipbookScene

/// A row of a batch with the name of its output, or the reason why it has none.
struct PlannedRow: Sendable {
  let row: DataRow
  let output: Result<String, Diagnostic>

  /// Throws a `UsageError` if the pattern does not suit the rows.
  static func plan(_ rows: [DataRow], pattern: OutputPattern) throws(UsageError) -> [PlannedRow] {
    let columns = rows.prefix(100).flatMap(\.record.names).withoutRepeats
    for hole in pattern.columns where !rows.contains(where: { $0.record[hole] != nil }) {
      throw UsageError(
        "the output names `{\(hole)}`, but `\(rows[0].span.file.path)` has no such column",
        hint: spellingHint(for: hole, in: columns, otherwise: "a hole names a column of the header"))
    }
    guard !pattern.columns.isEmpty || pattern.text == "null" || (rows.count == 1 && pattern.text != "-") else {
      throw UsageError(
        "every row would write `\(pattern.text)`",
        hint: "name a column in the output, as in `-o 'out/{\(columns.first ?? "name")}.mp4'`")
    }
    // A format that no row could write is an error of the command. That of a hole is known only with the row.
    if !pattern.sample.hasSuffix("._") { _ = try Destination(pattern.sample, inputPaths: []) }
    return rows.map { row in
      PlannedRow(
        row: row,
        output: row.error.map { .failure($0) } ?? Result { () throws(Diagnostic) in try pattern.output(for: row) })
    }
  }
}

extension [PlannedRow] {
  /// Fails each row whose output is the table, or holds a file that another row reads.
  /// Only a batch that replaces files loads its rows twice.
  func sparingInputs(of scene: SourceFile, options: SceneOptions) -> [PlannedRow] {
    let replaced = map { (try? $0.output.get()).flatMap(canonicalPath) }
    guard replaced.contains(where: { $0 != nil }) else { return self }
    // By the file, and for a frame by its folder too.
    var own = options
    var readers = [String: (row: DataRow, name: String)]()
    func note(_ paths: [String], readBy row: DataRow) {
      for path in paths {
        for output in Destination.outputs(thatWouldReplace: path) where readers[output] == nil {
          readers[output] = (row, fileName(of: path))
        }
      }
    }
    if let row = first?.row { note([row.span.file.path], readBy: row) }
    for planned in self where count > 1 && planned.row.error == nil {
      own.row = planned.row
      guard let compiled = try? CompiledScene.load(scene, options: own).compiled else { continue }
      own.earlierAssets = compiled.assets
      note((try? compiled.allInputPaths(until: Cancellation())) ?? [], readBy: planned.row)
    }
    return zip(self, replaced).map { planned, path in
      guard let path, let (reader, name) = readers[path] else { return planned }
      let error = Diagnostic(
        rule: "bad-output-name",
        "this row's output would replace `\(name)`, which the row on line \(reader.span.line) reads",
        hint: "write to another folder", at: planned.row.span)
      return PlannedRow(row: planned.row, output: .failure(error))
    }
  }

  /// Names that differ only in case or in how accents are composed are one file on many disks.
  var clashes: [Diagnostic] {
    var firsts: [String: DataRow] = [:]
    return compactMap { planned in
      guard case .success(let output) = planned.output, output != "null" else { return nil }
      let key = output.uppercased().lowercased()
      guard let first = firsts[key] else {
        firsts[key] = planned.row
        return nil
      }
      return Diagnostic(
        rule: "duplicate-output", "this row and the one on line \(first.span.line) would both write `\(output)`",
        hint: "name the outputs by a column that differs in every row, or by two", at: planned.row.span)
    }
  }
}
