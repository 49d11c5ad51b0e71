import FlipbookCore
import FlipbookExpression

/// Makes one list of modifiers from a transition's two states, with each argument a blend by progress.
struct StateBlend {
  let progress: Term
  let span: SourceSpan

  func modifiers(identity: [ElementTemplate], active: [ElementTemplate]) throws -> [ElementTemplate] {
    try pairs(identity, active).map(element)
  }

  private func element(_ identity: ElementTemplate, _ active: ElementTemplate) throws -> ElementTemplate {
    guard identity.entry === active.entry else { throw mismatch(at: active.span) }
    let names = identity.parameters.map(\.name)
    let arguments = try pairs(identity.arguments, active.arguments).enumerated().map { index, pair in
      try argument(pair.0, pair.1, named: names.dropFirst(index).first ?? "view", at: active.span)
    }
    return ElementTemplate(active.entry, arguments: arguments, at: active.span, within: active.written)
  }

  private func argument(_ identity: Term, _ active: Term, named name: String, at span: SourceSpan) throws -> Term {
    if identity === active || (identity.constant != nil && identity.constant == active.constant) { return active }
    if identity.constant == Value.none || active.constant == Value.none {
      throw Diagnostic(
        rule: "missing-key", "`\(name)` is given in only one of `active` and `identity`", hint: "give it in both",
        at: span)
    }
    let views = [identity, active].compactMap { $0.constant?.unwrapped(as: [ViewTemplate].self) }
    if views.count == 2 { return Term(Value(wrapping: try pairs(views[0], views[1]).map(view)), at: active.span) }
    guard views.isEmpty else { throw mismatch(at: span) }
    return Term(active.type, at: active.span, of: [identity, active, progress]) {
      $0[0].mixed(with: $0[1], by: $0[2].number ?? 0)
    }
  }

  private func view(_ identity: ViewTemplate, _ active: ViewTemplate) throws -> ViewTemplate {
    let content: ViewTemplate.Content =
      switch (identity.content, active.content) {
      case (.element(let first), .element(let second)): .element(try element(first, second))
      case (.views(let first), .views(let second)): .views(try pairs(first, second).map(view))
      case (.loop, .loop), (.slides, .slides):
        throw Diagnostic(
          rule: "unmatched-states", "a `forEach` or a `sequence` cannot be blended between `active` and `identity`",
          hint: "use `modifiers` with `progress`", at: active.span)
      default: throw mismatch(at: active.span)
      }
    return ViewTemplate(
      content, modifiers: try modifiers(identity: identity.modifiers, active: active.modifiers),
      presence: active.presence,
      at: active.span)
  }

  private func pairs<Item>(_ identity: [Item], _ active: [Item]) throws -> Zip2Sequence<[Item], [Item]> {
    guard identity.count == active.count else { throw mismatch(at: span) }
    return zip(identity, active)
  }

  private func mismatch(at span: SourceSpan) -> Diagnostic {
    Diagnostic(
      rule: "unmatched-states", "`active` and `identity` must list the same elements in the same order",
      hint: "give both the same modifiers with different values, or use `modifiers` with `progress`", at: span)
  }
}
