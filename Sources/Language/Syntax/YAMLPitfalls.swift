import FlipbookCore

// What YAML does to text that its author did not mean, found by looking at the source around a scalar.
extension SourceText {
  /// The whole call, when the plain scalar in `range` stops at a comma between parentheses that close on its line.
  func callSplitAtComma(in range: Range<Int>) -> String? {
    func nesting(_ scalar: Unicode.Scalar) -> Int { scalar == "(" ? 1 : scalar == ")" ? -1 : 0 }
    var depth = scalars[range].reduce(0) { $0 + nesting($1) }
    guard depth > 0, case let rest = restOfLine(from: range.upperBound).prefix(1000),
      rest.first(where: { $0 != " " }) == ","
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
    var end = brace
    var depth = 0
    while end < line.upperBound, depth > 0 || !",]}".unicodeScalars.contains(scalars[end]) {
      depth += scalars[end] == "{" ? 1 : scalars[end] == "}" ? -1 : 0
      end += 1
    }
    while scalars[end - 1] == " " { end -= 1 }
    return depth == 0 ? start..<end : nil
  }

  /// What only looks like a space, where it indents a line or follows `:` or `-`, and YAML needs an ordinary one.
  func oddSpace(in range: Range<Int>) -> Diagnostic? {
    for offset in range {
      guard let name = scalars[offset].oddSpaceName,
        offset == 0 || "\n :-,{".unicodeScalars.contains(scalars[offset - 1])
      else { continue }
      return Diagnostic(
        rule: "yaml-syntax", "this line has \(name), which YAML reads as a letter",
        hint: "replace it with an ordinary space", at: span(at: offset))
    }
    return nil
  }

  /// Within a key one is a letter like any other, as in French. At its start, or after `-` or `:`, it is a slip.
  func oddSpace(inKeyAt range: Range<Int>) -> Diagnostic? {
    guard let offset = range.first(where: { scalars[$0].oddSpaceName != nil }),
      offset == range.lowerBound || scalars[offset - 1] != " "
    else { return nil }
    return oddSpace(in: offset..<offset + 1)
  }

  /// A curly quote that stands for a straight one: it opens a value, or its line has a straight one without a partner.
  fileprivate func curlyQuote(onLineAt offset: Int) -> Int? {
    let line = line(at: offset)
    let straight = scalars[line].count { $0 == "\"" }
    return line.first { place in
      guard scalars[place].isCurlyQuote else { return false }
      guard straight == 0 else { return !straight.isMultiple(of: 2) && scalars[place] != "’" }
      return scalars[line.lowerBound..<place].last { $0 != " " }.map(":-[{".unicodeScalars.contains) == true
    }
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
    let index = min(isUnclosed ? contextOffset : offset, source.scalars.count - 1)
    let span = source.span(at: index)
    let found = source.restOfLine(from: offset).first
    let before = source.scalars[..<min(offset, source.scalars.count)]
    let previous = before.last { $0 != " " && $0 != "\n" }
    if problem.contains("document start"), previous == "." { return .secondDocument(after: "...", at: span) }
    // What goes wrong at the end of one line is often noticed only on the next.
    if found != "\t", let error = source.oddSpace(in: source.offsets(ofLines: max(1, span.line - 1)...span.line)) {
      return error
    }
    // A quote that is left open ends at the next, so the line before is looked at too.
    let lines = [index, max(0, source.line(at: index).lowerBound - 1)].prefix(previous == "\"" ? 2 : 1)
    if found != "\t", let quote = lines.lazy.compactMap(source.curlyQuote).first {
      return Diagnostic(
        rule: "yaml-syntax", "YAML does not read `\(source.scalars[quote])` as a quote",
        hint: Diagnostic.curlyQuoteHint, at: source.span(at: quote))
    }
    let hasQuestion = String(scalars: before[source.line(at: index).lowerBound...]).contains(" ? ")
    let bracketed = source.scalars[min(contextOffset, offset)..<min(offset, source.scalars.count)]
    let (message, hint): (String, String) =
      if found == "\t" || problem.contains("tab character") {
        ("YAML does not allow a tab here", "indent with spaces")
      } else if found == "\0" {
        ("the file has a zero byte here, as UTF-16 without a byte order mark does", "save it as UTF-8")
      } else if problem.contains("control characters") {
        ("YAML does not allow this invisible control character", "remove it")
      } else if found == ":", hasQuestion {
        ("YAML ends an unquoted value at this `: `", "expressions have no `? :`; write `a if condition else b`")
      } else if problem.contains("expected ','"), found == ":" {
        (
          "inside `{}` or `[]`, a colon and a space end an unquoted value",
          "put quotes around the value, or add the comma that is missing before this key"
        )
      } else if found == "`" {
        ("a backtick cannot start anything in YAML", "remove the lines of a Markdown fence, or quote the value")
      } else if before.last == "'" || before.last == "\"", found?.properties.isAlphabetic == true {
        ("the quote before this ends the value", "write `''` inside single quotes, and `\\\"` inside double quotes")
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
      } else if problem.contains("escape") || problem.contains("hexdecimal") {
        ("this is not an escape that YAML knows", "write `\\\\` for a backslash, or use single quotes")
      } else {
        ("this is not valid YAML: \(problem)", "check the indentation, and quote a value that starts with punctuation")
      }
    return Diagnostic(rule: "yaml-syntax", message, hint: hint, at: span)
  }
}

extension Diagnostic {
  static func secondDocument(after marker: String, at span: SourceSpan) -> Diagnostic {
    Diagnostic(
      rule: "second-document", "a second YAML document starts here",
      hint: "a file holds one scene: remove the `\(marker)`", at: span)
  }

  package static func tooManyErrors(at span: SourceSpan?) -> Diagnostic {
    Limit.errors.passed(by: "the file", hint: "put these right, and the rest of it will be checked", at: span)
  }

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
