import FlipbookCore
import FlipbookScene

struct IdleChange: Rule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "idle-change", .warning,
    reason:
      "A timeline entry that sets each variable to the value it has already changes nothing, and animates nothing.",
    hint: "set another value, or start the variable from a different one under `state`",
    triggering: [
      "state: {shown: true}\ntimeline: [{at: 1s, set: {shown: true}}]\nbody: {text: Hello, if: shown}",
      "state: {x: 0}\ntimeline: [{at: 1s, set: {x: 9}}, {at: 2s, set: {x: 9}}]\nbody: {text: '${x}'}",
    ],
    passing: [
      "state: {shown: false}\ntimeline: [{at: 1s, set: {shown: true}}]\nbody: {text: Hello, if: shown}",
      "state: {x: 0, y: 0}\ntimeline: [{at: 1s, set: {x: 0, y: 1}}]\nbody: {text: '${x + y}'}",
      "state: {x: 0}\ntimeline: [{forEach: {in: range(3), at: index, set: {x: item}}}]\nbody: {text: '${x}'}",
    ])

  /// A loop may well start from the first value, so it counts only if all its turns are idle.
  func check(_ subject: LintContext) -> [Diagnostic] {
    let scheduledItems = subject.compiled?.scheduledItems ?? []
    let useful = Set(scheduledItems.filter { $0.kind == .change(isNew: true) }.map(\.span))
    return scheduledItems.filter { $0.kind == .change(isNew: false) && !useful.contains($0.span) }.map {
      finding("at \($0.time.value.roughSeconds) this entry sets only what is set already", at: $0.span)
    }.oncePerPlace
  }
}
