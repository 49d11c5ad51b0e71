import FlipbookCore
import FlipbookMotion

struct UnmatchedGeometry: Rule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "unmatched-geometry", .warning,
    reason:
      "`matchedGeometry` joins a view that leaves to one that arrives in the same change, and does nothing alone.",
    hint: "give both views the same id, and swap them with one `if` and `else`",
    triggering: [Self.swap(to: "heros")], passing: [Self.swap(to: "hero")])

  func check(_ subject: LintContext) throws -> [Diagnostic] {
    let matches = try subject.analysis(TransitionUsageAnalysis.self).usage?.matches ?? [:]
    return matches.filter { !$0.value && $0.key.file.path == subject.file.path }.map {
      finding("no view with this id leaves as this one arrives, or arrives as it leaves", at: $0.key)
    }
  }

  private static func swap(to id: String) -> RuleExample {
    """
    state: {open: false}
    timeline: [{at: 1s, set: {open: true}}]
    body:
      if: open
      color: teal
      modifiers: [{matchedGeometry: hero}]
      else: {circle: teal, modifiers: [{matchedGeometry: \(id)}]}
    """
  }
}
