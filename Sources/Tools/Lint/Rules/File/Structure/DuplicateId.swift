import FlipbookCore
import FlipbookScene

struct DuplicateId: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "duplicate-id", .warning,
      reason: """
        Two views that are there together have the same `matchedGeometry` id, so only one of them can be matched; or \
        two siblings have the same fixed `id`, which links nothing.
        """,
      hint: "give each its own id, or show them in turn with `if` and `else`",
      triggering: [
        """
        body:
          - {circle: red, modifiers: [{matchedGeometry: dot}]}
          - {circle: teal, modifiers: [{matchedGeometry: dot}]}
        """,
        "body: {hstack: [{text: One, id: label}, {text: Two, id: label}]}",
        "body: {forEach: {in: [1, 2], view: {circle: red, modifiers: [{matchedGeometry: dot}]}}}",
      ],
      passing: [
        """
        body:
          - {circle: red, show: {until: 1s}, modifiers: [{matchedGeometry: dot}]}
          - {circle: teal, show: {at: 1s}, modifiers: [{matchedGeometry: dot}]}
        """,
        "body: {forEach: {in: [1, 2], view: {circle: red, id: dot, modifiers: [{matchedGeometry: item}]}}}",
        "body: {hstack: [{text: One, id: one}, {text: Two, id: two}]}",
      ])
  }

  func check(_ subject: LintContext) throws -> [Diagnostic] {
    let templates = try subject.analysis(Templates.self)
    let matched = templates.modifiers(named: "matchedGeometry").repeats.map { span, id, first in
      finding("several views have the id `\(id)` at once" + first.mention(unless: span), at: span)
    }
    return matched + templates.uses.flatMap { repeatedIDs(among: $0.view.children) }
  }

  private func repeatedIDs(among siblings: [ViewTemplate]) -> [Diagnostic] {
    var seen: Set<String> = []
    return siblings.compactMap { view in
      guard view.isAlwaysThere, let id = view.presence.id, let text = id.constant?.text, !seen.insert(text).inserted
      else { return nil }
      return finding("an earlier sibling has the id `\(text)` too", at: id.span)
    }
  }
}
