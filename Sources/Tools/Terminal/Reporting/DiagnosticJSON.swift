import FlipbookCore

/// A JSON list with one diagnostic to a line. Every key is always there; what is unknown is `null`.
package func diagnosticsJSON(_ diagnostics: [Diagnostic]) -> String {
  let items = diagnostics.map { diagnostic in
    let span = diagnostic.span
    let members: [(key: String, value: JSON?)] = [
      ("file", span.map { .string($0.file.path) }),
      ("line", span.map { .number(Double($0.line)) }),
      ("column", span.map { .number(Double($0.column)) }),
      ("severity", .string(diagnostic.severity.rawValue)),
      ("rule", .string(diagnostic.rule)),
      ("message", .string(diagnostic.message)),
      ("hint", diagnostic.hint.map(JSON.string)),
    ]
    return "  " + JSON.object(members.map { ($0.key, $0.value ?? .null) }).text
  }
  return items.isEmpty ? "[]\n" : "[\n" + items.joined(separator: ",\n") + "\n]\n"
}
