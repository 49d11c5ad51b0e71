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

  /// Whether a value inside `{}` or `[]` surely ends at `offset`: more words after a comma may be part of it.
  func isWholeValue(endingAt offset: Int) -> Bool {
    let rest = restOfLine(from: offset).drop { $0 == " " }
    guard rest.first == "," else { return rest.first.map { $0 == "}" || $0 == "]" } ?? true }
    let next = rest.dropFirst().prefix { !",]}".unicodeScalars.contains($0) }
    let isMapping = scalars[line(at: offset).lowerBound..<offset].last { $0 == "{" || $0 == "[" } == "{"
    return !isMapping || next.contains(":") || next.allSatisfy { $0 == " " }
  }

  /// The unquoted value inside `{}` or `[]` that holds the `${` whose brace is at `brace`.
  fileprivate func valueWithHole(at brace: Int) -> Range<Int>? {
    guard brace > 0, brace < scalars.count, scalars[brace] == "{", scalars[brace - 1] == "$" else { return nil }
    let line = line(at: brace)
    let opener = (line.lowerBound..<brace).last {
      "[{,".unicodeScalars.contains(scalars[$0]) || (scalars[$0] == ":" && scalars[$0 + 1] == " ")
    }
    guard let opener, let start = scalars[(opener + 1)..<brace].firstIndex(where: { $0 != " " }) else { return nil }
    var (end, depth) = (brace, 0)
    while end < line.upperBound, depth > 0 || !",]}".unicodeScalars.contains(scalars[end]) {
      depth += scalars[end] == "{" ? 1 : scalars[end] == "}" ? -1 : 0
      end += 1
    }
    while scalars[end - 1] == " " { end -= 1 }
    return depth == 0 ? start..<end : nil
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
    if problem.contains("expected ','"), let range = source.valueWithHole(at: offset) {
      let value = String(scalars: source.scalars[range])
      let isSure = source.isWholeValue(endingAt: range.upperBound) && !value.contains("#")
      return Diagnostic(
        rule: "unquoted-hole", "inside `{}` or `[]`, the brace of `${` ends an unquoted value",
        hint: "put quotes around the value: \(value.quotedForYAML)",
        at: source.span(at: range.lowerBound, to: range.upperBound)
      ).fixed(byReplacing: value, with: value.quotedForYAML, if: isSure)
    }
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
        ("inside `{}` or `[]`, a bracket ends an unquoted value", "put quotes around the value")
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

extension Diagnostic {
  package static func unquotedColor(_ color: String, at span: SourceSpan) -> Diagnostic {
    Diagnostic(
      rule: "unquoted-color", "YAML reads `\(color)` as a comment", hint: "put quotes around it: \"\(color)\"", at: span
    ).fixed(byReplacing: color, with: color.quotedForYAML)
  }
}

extension String {
  /// A quoted scalar that reads as this line of text.
  package var quotedForYAML: String {
    let escaped = map { $0 == "\"" || $0 == "\\" ? "\\\($0)" : String($0) }
    return "\"\(escaped.joined())\""
  }

  /// The `#fff` that it starts with, if that is a whole word.
  package var leadingHexColor: String? {
    let digits = dropFirst().prefix { $0.isLetter || $0.isNumber }
    return hasPrefix("#") && [3, 4, 6, 8].contains(digits.count) && digits.allSatisfy(\.isHexDigit) ? "#" + digits : nil
  }
}
