import FlipbookCore
import FlipbookScene

struct EmptyShow: Rule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "empty-show", .warning,
    reason: "A view whose `until` is its `at` leaves at the moment it arrives, and is never seen.",
    hint: "`until` is a moment, not a length: add `at` to it",
    triggering: ["body: {text: Hello, show: {at: 1s, until: 1s}}"],
    passing: ["body: {text: Hello, show: {at: 1s, until: 2s}}", "body: {text: Hello, show: {until: 1s}}"])

  func check(_ subject: LintContext) -> [Diagnostic] {
    (subject.compiled?.scheduledItems ?? []).filter { $0.kind == .departure(isAtOnce: true) }.map {
      finding("this view arrives and leaves at \($0.time.value.roughSeconds)", at: $0.span)
    }.oncePerPlace
  }
}
