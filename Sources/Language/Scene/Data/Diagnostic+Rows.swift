import FlipbookCore

extension Diagnostic {
  /// Says which rows of a batch it holds for, unless it points at one already.
  package func naming(_ rows: [DataRow]) -> Diagnostic {
    guard let first = rows.first else { return self }
    guard let span, span.file.path != first.span.file.path else { return located(at: first.span) }
    return qualified(by: "for the row\(rows.count == 1 ? "" : "s") at \(rows.places)")
  }
}

extension [DataRow] {
  /// Such as `rows.csv:2, 5-9`.
  package var places: String {
    var runs: [ClosedRange<Int>] = []
    for line in map(\.span.line).sorted() {
      if let last = runs.last, line <= last.upperBound + 1 {
        runs[runs.count - 1] = last.lowerBound...line
      } else {
        runs.append(line...line)
      }
    }
    let lines = runs.map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)-\($0.upperBound)" }
    return "\(first?.span.file.path ?? ""):" + lines.joined(separator: ", ")
  }
}
