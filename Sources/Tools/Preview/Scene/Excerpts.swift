import FlipbookCore
import FlipbookTerminal

/// Places in source files, with the lines around them.
struct Excerpts {
  private static let mostProblems: Int = 200

  private var files: [ObjectIdentifier: (file: SourceFile, lines: SourceLines)] = [:]

  /// Errors first.
  static func json(of diagnostics: [Diagnostic]) -> JSON {
    var sorted = diagnostics.filter { $0.severity == .error } + diagnostics.filter { $0.severity != .error }
    if sorted.count > mostProblems {
      let rest = "\(sorted.count - mostProblems) more are not shown"
      sorted[mostProblems...] = [Diagnostic(.note, rule: "limit", rest, hint: "`flipbook lint` lists them all")]
    }
    var excerpts = Excerpts()
    return .array(
      sorted.map { diagnostic in
        .object([
          ("severity", .string(diagnostic.severity.rawValue)), ("rule", .string(diagnostic.rule)),
          ("message", .string(diagnostic.message)), ("hint", diagnostic.hint.map(JSON.string) ?? .null),
          ("place", diagnostic.span.map { excerpts.json(of: $0) } ?? .null),
        ])
      })
  }

  mutating func json(of span: SourceSpan) -> JSON {
    let index = files[ObjectIdentifier(span.file)]?.lines ?? SourceLines(span.file)
    files[ObjectIdentifier(span.file)] = (span.file, index)
    let lines: [JSON] = (span.line - 2...span.line + 2).compactMap { number in
      let place = number == span.line ? span : SourceSpan(file: span.file, line: number, column: 1)
      return index.excerpt(for: place).map { excerpt in
        let mark: JSON = .array([.number(Double(excerpt.start)), .number(Double(excerpt.width))])
        return .object([
          ("number", .number(Double(number))), ("text", .string(excerpt.text)),
          ("mark", number == span.line ? mark : .null),
        ])
      }
    }
    return .object([
      ("file", .string(span.file.path)), ("line", .number(Double(span.line))), ("column", .number(Double(span.column))),
      ("lines", .array(lines)),
    ])
  }
}
