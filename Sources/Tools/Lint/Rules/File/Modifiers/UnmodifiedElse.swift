import FlipbookCore
import FlipbookScene
import FlipbookSyntax

struct UnmodifiedElse: Rule {
  /// These are about one branch by nature.
  private static let branchModifiers: Set<String> = ["transition", "tag", "matchedGeometry", "lintIgnore", "zIndex"]

  let declaration: RuleDeclaration = RuleDeclaration(
    "unmodified-else", .warning,
    reason: """
      A view's `modifiers` apply to that view alone, and not to its `else`. That looks unintended when the `else` has \
      none of its own, and is the same kind of view or is written above them.
      """,
    hint: "put the view in a `group` and the modifiers on that, or give the `else` its own, if only `modifiers: []`",
    triggering: [
      """
      body:
        text: Open
        if: not reduceMotion
        else: {text: Closed}
        modifiers: [{font: title}]
      """,
      "body: {circle: teal, show: {at: 1s}, else: {rectangle: red}, modifiers: [{padding: 20}]}",
    ],
    passing: [
      """
      body:
        group: [{text: Open, if: not reduceMotion, else: {text: Closed}}]
        modifiers: [{font: title}]
      """,
      "body: {text: Open, modifiers: [{font: title}], show: {at: 1s}, else: {circle: teal}}",
      "body: {text: Open, show: {at: 1s}, else: {text: Closed, modifiers: []}, modifiers: [{font: title}]}",
      "body: {text: Open, show: {at: 1s}, else: {text: Closed}, modifiers: [{transition: scale}]}",
    ])

  func check(_ subject: LintContext) -> [Diagnostic] {
    subject.modifierChains.compactMap { view, modifiers in
      guard let keys = view.entries?.map(\.key), let index = keys.firstIndex(of: "else"), let other = view["else"],
        case let branches = other.items ?? [other], branches.allSatisfy({ $0["modifiers"] == nil }),
        let missed = modifiers.first(where: { !Self.branchModifiers.contains($0.name) })
      else { return nil }
      let names = branches.flatMap { $0.entries?.map(\.key) ?? [$0.scalar?.text ?? ""] }
      let isAlike = names.contains { keys.contains($0) && !Grammar.viewKeyNames.contains($0) }
      guard isAlike || keys[index...].contains("modifiers"), names != ["spacer"], !names.isEmpty else { return nil }
      return finding("`\(missed.name)` does not apply to this view's `else`", at: missed.span)
    }
  }
}
