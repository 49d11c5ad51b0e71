import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

// What is valid, but is seldom what its author meant.
extension Checker {
  func warnOfSwallowedComment(after node: Node) {
    guard let comment = node.scalar?.swallowedComment else { return }
    report(
      Diagnostic(
        .warning, rule: "swallowed-comment", "YAML reads `\(comment)` as a comment, so it is not part of the text",
        hint: "put quotes around the whole text, or a space after `#` for a comment", at: node.span))
  }

  /// Unquoted text such as `item.label`, which reads as an expression of the scene's own names.
  func warnOfMissingHole(in node: Node, names: Names) {
    guard let scalar = node.scalar, !scalar.isQuoted, !scalar.text.utf8.contains(UInt8(ascii: "$")) else { return }
    let mentioned = ExpressionChecker(node, names: names).mentionedNames
    guard let first = mentioned.first(where: { names.binding(named: $0) != nil }) else { return }
    // `rows: {file: rows.csv}` cannot mean the param that it declares.
    if case .deferred(let declared) = names.binding(named: first), declared.isBeingChecked { return }
    // `star.fill` beside a number named `star` is a symbol, and `my-title` a word.
    if scalar.text.hasPrefix(first + "."), let type = names.binding(named: first)?.knownType,
      type.isNumeric || type == .bool || type == .string
    {
      return
    }
    if mentioned.count > 1, !scalar.text.contains(where: " [(".contains) { return }
    // A lone word may be meant as text, but a path into a value is not.
    let isSure = mentioned.count == 1 && scalar.text.contains(where: ".[".contains) && !scalar.text.contains(" ")
    let hole = "${\(scalar.text)}"
    report(
      Diagnostic(
        .warning, rule: "missing-hole", "`\(scalar.text.prefix(40))` is literal text here, not a value",
        hint: "write \"${\(scalar.text.prefix(40))}\" for the value, or put the text in quotes", at: node.span
      ).fixed(byReplacing: scalar.text, with: node.isInFlow ? hole.quotedForYAML : hole, if: isSure))
  }

  /// A name of the scene's inside another language's kind of hole, such as `{{name}}`.
  func warnOfForeignHoles(in node: Node, names: Names) {
    guard let text = node.scalar?.text, text.utf8.contains(where: "{(".utf8.contains) else { return }
    // Braces are LaTeX's own, and a formula may pass through a param or state.
    guard !text.contains(/\\[a-zA-Z]+[{ ]|[_^]\{/) else { return }
    let scalars = Array(text.unicodeScalars)
    var start = 0
    var depth = 0
    while start < scalars.count {
      // Within a real hole, and after the `$$` that spells one out, braces are meant.
      if scalars[start...].starts(with: ["$", "{"]) {
        start = start + 2
        depth = depth + 1
      } else if depth > 0 {
        (start, depth) = (start + 1, depth + (scalars[start] == "{" ? 1 : scalars[start] == "}" ? -1 : 0))
      } else if let (hole, path) = Self.foreignHole(startingWith: scalars[start...]),
        names.binding(named: String(path.prefix { $0 != "." })) != nil
      {
        let end = start + hole.unicodeScalars.count
        report(
          Diagnostic(
            .warning, rule: "foreign-hole", "`\(hole)` is shown as it is written",
            hint: "write `${\(path)}` for the value", at: node.span(of: start..<end)))
        start = end
      } else {
        start += 1
      }
    }
  }

  private static func foreignHole(startingWith text: ArraySlice<Unicode.Scalar>) -> (hole: String, path: String)? {
    for (open, close) in [("{{", "}}"), ("#{", "}"), ("{", "}"), ("\\(", ")"), ("$(", ")")]
    where text.starts(with: open.unicodeScalars) {
      let inside = text.dropFirst(open.count).prefix(80).prefix { $0 != close.unicodeScalars.first }
      let words = String(scalars: inside).split(separator: " ")
      guard text[inside.endIndex...].starts(with: close.unicodeScalars), words.count == 1,
        words[0].split(separator: ".").allSatisfy({ String($0).isIdentifier })
      else { return nil }
      return (open + String(scalars: inside) + close, String(words[0]))
    }
    return nil
  }

  func warnOfLiteralEscape(in node: Node) {
    guard let scalar = node.scalar, !scalar.isQuoted, scalar.text.utf8.contains(UInt8(ascii: "\\")),
      !scalar.text.contains("${"), scalar.text.contains("\\n")
    else { return }
    report(
      Diagnostic(
        .warning, rule: "literal-escape", "outside double quotes, `\\n` is a backslash and a letter",
        hint: "use double quotes for a line break, or single quotes to show the backslash", at: node.span))
  }

  func warnOfCut(_ condition: Node, in names: Names) {
    let clock = ExpressionChecker(condition, names: names).mentionedNames.first {
      ["time", "sceneTime", "frame"].contains($0) && names.binding(named: $0) == nil
    }
    // A condition that repeats, as for a blinking cursor, has no `show` to put in its place.
    guard let clock, condition.scalar?.text.contains(where: "%(".contains) == false else { return }
    report(
      Diagnostic(
        .warning, rule: "if-on-time", "an `if` on `\(clock)` cuts, and plays no transition",
        hint: "write `show: {at: 1s, until: 2s}`, with `animation: none` if it should cut", at: condition.span))
  }
}
