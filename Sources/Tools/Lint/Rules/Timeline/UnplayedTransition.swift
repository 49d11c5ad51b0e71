import FlipbookCore
import FlipbookMotion

struct UnplayedTransition: Rule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "unplayed-transition", .warning,
    reason: "A transition plays when its view arrives or leaves with an animation, and this view never does.",
    hint: "give the view `show: {at: 0}`, or an `if` that the timeline changes",
    triggering: [
      "body: {text: Hello, modifiers: [{transition: scale}]}",
      "body: {text: Hello, show: {at: 1s, animation: none}, modifiers: [{transition: scale}]}",
      "state: {on: true}\nbody: {text: Hello, if: on, modifiers: [{transition: scale}]}",
    ],
    passing: [
      "body: {text: Hello, show: {at: 0}, modifiers: [{transition: scale}]}",
      "body: {text: Hello, show: {until: 1s, keepSpace: true}, modifiers: [{transition: scale}, padding]}",
      "body: {text: Hello, show: {at: 1s, animation: none}, modifiers: [{transition: {scale: {animation: bouncy}}}]}",
      "body: {text: Hello, modifiers: [{transition: identity}]}",
      """
      state: {count: 1}
      timeline: [{at: 1s, set: {count: 2}}]
      body: {vstack: [{forEach: {in: range(count), view: {text: Row, modifiers: [{transition: slide}]}}}]}
      """,
      """
      state: {step: 1}
      timeline: [{at: 1s, set: {step: 2}}]
      body: {text: "Step ${step}", id: step, modifiers: [{transition: push}]}
      """,
    ])

  func check(_ subject: LintContext) throws -> [Diagnostic] {
    // An imported component may bring a transition that only other scenes need.
    let own = try subject.analysis(TransitionUsageAnalysis.self).usage?.transitions.filter {
      $0.key.file.path == subject.file.path
    }
    return (own ?? [:]).compactMap { span, usage in
      switch usage.outcome {
      case .stays: finding("this transition never plays: its view never arrives or leaves", at: span)
      case .cuts:
        finding(
          "this transition never plays: its view comes or goes with no animation, at \(usage.time.value.roughSeconds)",
          hint: "give an `animation` to the change, or to the transition itself", at: span)
      default: nil
      }
    }
  }
}
