import FlipbookCore
import FlipbookSyntax

/// A diagnostic as an editor shows it in one document.
struct Finding {
  let diagnostic: Diagnostic
  let source: SourceText

  /// One in another file is shown where the document first names that file, or else on its first line.
  var range: Range<Int> {
    guard let span = diagnostic.span?.authored else { return source.line(at: 0) }
    if span.file.path == source.file.path { return source.range(of: span) }
    let name = span.file.path.unicodeScalars.split(separator: "/").last.map(Array.init) ?? []
    return source.scalars.firstRange(of: name) ?? source.line(at: 0)
  }

  var json: JSON {
    let elsewhere = (diagnostic.span?.authored).flatMap { $0.file.path == source.file.path ? nil : $0 }
    let place = elsewhere.map { "\($0.file.path):\($0.line): " } ?? ""
    let related = elsewhere.map { [JSON(["location": $0.location, "message": .string(diagnostic.message)])] } ?? []
    return JSON([
      "range": source.json(of: range), "severity": JSON(severity), "code": .string(diagnostic.rule),
      "source": .string("flipbook"),
      "message": .string(place + diagnostic.message + (diagnostic.hint.map { "\nhint: " + $0 } ?? "")),
      "relatedInformation": .array(related),
    ])
  }

  /// `nil` unless all of its fix is found in the document.
  func codeAction(for uri: String) -> JSON? {
    let edits = diagnostic.fix.compactMap { edit in
      source.range(replacedBy: edit).map { JSON(["range": source.json(of: $0), "newText": .string(edit.new)]) }
    }
    guard let first = diagnostic.fix.first, edits.count == diagnostic.fix.count else { return nil }
    let isShort =
      edits.count == 1 && !first.old.isEmpty && !first.new.isEmpty && !(first.old + first.new).contains("\n")
    return JSON([
      "title": .string(isShort ? "Replace `\(first.old)` with `\(first.new)`" : "Fix \(diagnostic.rule)"),
      "kind": .string("quickfix"), "isPreferred": .bool(true), "diagnostics": .array([json]),
      "edit": JSON(["changes": .object([(uri, .array(edits))])]),
    ])
  }

  private var severity: Int {
    switch diagnostic.severity {
    case .error: 1
    case .warning: 2
    case .note: 3
    }
  }
}
