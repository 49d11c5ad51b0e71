import FlipbookCore

// What YAML does to text that its author did not mean, found by looking at the source around a scalar.
extension SourceText {
  /// The whole call, when the plain scalar in `range` stops at a comma between parentheses that close on its line.
  func callSplitAtComma(in range: Range<Int>) -> String? {
    func nesting(_ scalar: Unicode.Scalar) -> Int { scalar == "(" ? 1 : scalar == ")" ? -1 : 0 }
    var depth = scalars[range].reduce(0) { $0 + nesting($1) }
    guard depth > 0, case let rest = restOfLine(from: range.upperBound), rest.first(where: { $0 != " " }) == ","
    else { return nil }
    var end = rest.startIndex
    while end < rest.endIndex, depth > 0 || !",]}".unicodeScalars.contains(rest[end]) {
      depth += nesting(rest[end])
      end += 1
    }
    while scalars[end - 1] == " " { end -= 1 }
    return depth == 0 ? String(scalars: scalars[range.lowerBound..<end]) : nil
  }

  /// A non-breaking space that indents a line or follows `:` or `-`, where YAML needs an ordinary one.
  fileprivate func hardSpace(in range: Range<Int>) -> Int? {
    range.first { scalars[$0] == "\u{A0}" && ($0 == 0 || "\n :-".unicodeScalars.contains(scalars[$0 - 1])) }
  }

  /// A comment at `offset` with no space after its `#`, as in `We are #1`.
  func commentLikeText(at offset: Int) -> String? {
    guard let start = scalars[offset...].firstIndex(where: { $0 != " " && $0 != "\t" }), scalars[start] == "#" else {
      return nil
    }
    let comment = restOfLine(from: start)
    return comment.dropFirst().first.map { $0 != " " && $0 != "#" } == true ? String(scalars: comment) : nil
  }
}

extension EventStream.Failure {
  func diagnostic(in source: SourceText) -> Diagnostic {
    let isUnclosed = offset >= source.scalars.count || problem.contains("expected ':'")
    var span = source.span(at: min(isUnclosed ? contextOffset : offset, source.scalars.count))
    let found = source.restOfLine(from: offset).first
    // What goes wrong at the end of one line is often noticed only on the next.
    let hardSpace = source.hardSpace(in: source.offsets(ofLines: max(1, span.line - 1)...span.line))
    if let hardSpace, found != "\t" { span = source.span(at: hardSpace) }
    let bracketed = source.scalars[min(contextOffset, offset)..<min(offset, source.scalars.count)]
    let (message, hint): (String, String) =
      if found == "\t" || problem.contains("tab character") {
        ("YAML does not allow a tab here", "indent with spaces")
      } else if hardSpace != nil {
        ("this line has a non-breaking space, which YAML reads as a letter", "replace it with an ordinary space")
      } else if found == "`" {
        ("a backtick cannot start anything in YAML", "remove the lines of a Markdown fence, or quote the value")
      } else if problem.contains("expected ','"), found == "{" || found == "[" {
        ("inside `{}` or `[]`, a bracket ends an unquoted value", "put quotes around the value, as in \"${name}\"")
      } else if problem.contains("expected ','") {
        (
          "the bracket on line \(source.span(at: contextOffset).line) is not closed, or a comma is missing",
          zip(bracketed, bracketed.dropFirst()).contains { $0 == " " && $1 == "#" }
            ? "YAML reads ` #` as the start of a comment: quote the value" : "check brackets and commas"
        )
      } else if problem.contains("mapping values are not allowed") {
        ("YAML reads this `: ` as the start of a mapping", "quote a value that holds `: `, or check the indentation")
      } else if problem.contains("expected key"), found == "-" {
        ("a list item cannot follow keys at the same indentation", "put the list under a key such as `children:`")
      } else if problem.contains("end of stream") {
        ("this quote is never closed", "add the closing quote")
      } else if problem.contains("escape") {
        ("this is not an escape that YAML knows", "write `\\\\` for a backslash, or use single quotes")
      } else {
        ("this is not valid YAML: \(problem)", "check the indentation, and quote a value that starts with punctuation")
      }
    return Diagnostic(rule: "yaml-syntax", message, hint: hint, at: span)
  }
}
