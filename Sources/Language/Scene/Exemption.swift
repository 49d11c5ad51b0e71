import FlipbookCore
import FlipbookSyntax

/// A modifier that silences warnings within its view.
package protocol RuleSilencer: Element {
  func rules(_ arguments: Arguments) -> [String]
}

/// The warnings that an author has silenced in the text of one view. Errors cannot be.
package struct Exemption: Sendable {
  private let rules: [String]
  private let first: SourceSpan
  private let last: SourceSpan

  /// `nil` if the modifiers silence nothing.
  init?(view: Node, modifiers: [ElementTemplate]) {
    rules = modifiers.flatMap { modifier -> [String] in
      guard let silencer = modifier.entry.element as? any RuleSilencer else { return [] }
      return silencer.rules(Arguments(modifier.parameters, values: modifier.arguments.map { $0.constant ?? .none }))
    }
    guard !rules.isEmpty else { return nil }
    (first, last) = (view.span, Self.lastSpan(in: view))
  }

  package func covers(_ diagnostic: Diagnostic) -> Bool {
    guard diagnostic.severity != .error, rules.contains(diagnostic.rule), let span = diagnostic.span,
      span.file === first.file
    else { return false }
    return (first.line, first.column) <= (span.line, span.column)
      && (span.line, span.column) < (last.line, last.column + last.length)
  }

  private static func lastSpan(in node: Node) -> SourceSpan {
    let inner = (node.items ?? node.entries?.map(\.value) ?? []).map(lastSpan)
    return inner.max { ($0.line, $0.column) < ($1.line, $1.column) } ?? node.span
  }
}
