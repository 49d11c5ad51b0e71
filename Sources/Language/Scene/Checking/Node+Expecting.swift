import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

extension Node {
  /// The error of a node that is not `what`.
  func mismatch(expected what: String, hint: String) -> any Error {
    if isFaulty { return AlreadyReported() }
    guard isBlank else {
      return Diagnostic(rule: "wrong-type", "expected \(what), found \(summary)", hint: hint, at: span)
    }
    guard let comment = scalar?.swallowedComment else {
      return Diagnostic(rule: "empty-value", "expected \(what), but the value is empty", hint: hint, at: span)
    }
    if let color = comment.leadingHexColor { return Diagnostic.unquotedColor(color, at: span) }
    return Diagnostic(
      rule: "empty-value", "expected \(what), but YAML reads `\(comment)` as a comment",
      hint: "put quotes around it: \"\(comment)\"", at: span)
  }

  func mapping(of what: String, hint: String) throws -> [Entry] {
    guard let entries else { throw mismatch(expected: what, hint: hint) }
    return entries
  }

  func list(of what: String) throws -> [Node] {
    guard let items else {
      throw mismatch(expected: "a list of \(what)", hint: "start each item with `- `, or write `[a, b]`")
    }
    return items
  }

  /// The `name` of `{name}`, which is how other languages write a hole.
  var loneKey: String? {
    guard let entries, entries.count == 1, entries[0].value.isInFlow, entries[0].value.isBlank else { return nil }
    // Without a colon, the empty value stands right at the closing brace.
    let key = entries[0].keySpan
    let value = entries[0].value.span
    return value.column == key.column + key.length ? entries[0].key : nil
  }

  /// A name for expressions to use.
  func identifier() throws -> String {
    guard let name = scalar?.text, name.isIdentifier else {
      throw mismatch(expected: "a name", hint: "use letters, digits and `_`, and start with a letter")
    }
    return name
  }
}
