import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

// Text in another language. It has holes, but nothing else in it is taken for a slip in the scene.
extension Checker {
  func verbatim(_ node: Node, in names: Names) throws -> Term {
    try count(parts: (node.scalar?.text.utf8.count ?? 0) / 64, at: node.span)
    warnOfSwallowedComment(after: node)
    warnOfMissingHole(in: node, names: names)
    return try ExpressionChecker(node, names: names).text().asText()
  }

  /// In double quotes YAML turns `\frac` into a form feed and `rac`, and `\nu` into a line break and `u`.
  func latex(_ node: Node, in names: Names) throws -> Term {
    let first = node.span.line
    let lines = (first...max(first, node.end.line)).map(node.span.file.line).joined(separator: "\n")
    var rest = lines.unicodeScalars.dropFirst(node.span.column - 1)
    if rest.popFirst() == "\"", node.scalar?.isQuoted == true {
      while let scalar = rest.popFirst(), scalar != "\"" {
        guard scalar == "\\" else { continue }
        let command = String(scalars: rest.prefix { $0.isASCII && $0.properties.isAlphabetic })
        guard command.count < 2 else {
          throw Diagnostic(
            rule: "bad-formula", "in double quotes, YAML reads the start of `\\\(command)` as an escape",
            hint: "put the formula in single quotes", at: node.span)
        }
        rest = rest.dropFirst()
      }
    }
    // A formula such as `x` or `a + b` often reads as an expression too.
    try count(parts: (node.scalar?.text.utf8.count ?? 0) / 64, at: node.span)
    return try ExpressionChecker(node, names: names).text().asText()
  }
}
