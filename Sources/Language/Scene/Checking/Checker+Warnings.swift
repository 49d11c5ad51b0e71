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
    // `star.fill` beside a number named `star` is a symbol, and `my-title` a word.
    if scalar.text.hasPrefix(first + "."), let type = names.binding(named: first)?.knownType,
      type.isNumeric || type == .bool || type == .string
    {
      return
    }
    if mentioned.count > 1, !scalar.text.contains(where: " [(".contains) { return }
    report(
      Diagnostic(
        .warning, rule: "literal-text", "`\(scalar.text.prefix(40))` is literal text here, not a value",
        hint: "write \"${\(scalar.text.prefix(40))}\" for the value, or put the text in quotes", at: node.span))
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
