import FlipbookCore

/// What may stand at one place in an expression. An editor asks by writing `word` there, and checking the scene.
package enum CompletionPlaceholder {
  case name(locals: [String: ValueType], expected: ValueType?)
  /// After a leading dot.
  case choice(expected: ValueType?)
  case field([String: ValueType])
  case tag
  /// A key of a timeline entry's `set`.
  case stateVariable

  package static let word: String = "flipbookPlaceholder"
}

extension ExpressionChecker {
  /// Tells the namespace what may stand in place of `expression`, if that is the placeholder.
  func notePlaceholder(at expression: Expression, expecting expected: ValueType?) {
    switch expression.kind {
    case .name(CompletionPlaceholder.word), .call(CompletionPlaceholder.word, _):
      names.note(.name(locals: locals.mapValues(\.type), expected: expected))
    case .choice(CompletionPlaceholder.word): names.note(.choice(expected: expected))
    case .field(let base, CompletionPlaceholder.word):
      if let type = try? check(base, expecting: nil).type { names.note(.field(type.fields)) }
    default: break
    }
  }
}

extension Namespace {
  /// `term` names a view.
  package func notePlaceholder(inTag term: Term) {
    if seeksPlaceholder, term.constant == .string(CompletionPlaceholder.word) { note(.tag) }
  }
}
