import FlipbookCore
import FlipbookMotion

struct HiddenTransition: Rule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "hidden-transition", .warning,
    reason: """
      Only the outermost view that arrives or leaves plays a transition, and only its first one. \
      Those of the views inside it do nothing.
      """,
    hint: "move the transition to the view that has the `if` or `show`, or give this view a `show` of its own",
    triggering: [
      "body: {show: {at: 1s}, vstack: [{text: Hello, modifiers: [{transition: scale}]}]}",
      "body: {text: Hello, show: {at: 1s}, modifiers: [{transition: scale}, {transition: slide}]}",
      """
      body:
        sequence:
          - {duration: 1s, view: {color: teal}}
          - {duration: 2s, view: {text: Hello, modifiers: [{transition: scale}]}}
      """,
    ],
    passing: [
      "body: {show: {at: 1s}, vstack: [{text: Hello}], modifiers: [{transition: scale}]}",
      "body: {show: {at: 1s}, group: [{text: Hello, modifiers: [{transition: scale}]}]}",
      "body: {show: {at: 1s}, vstack: [{text: Hello, show: {at: 1.2s}, modifiers: [{transition: scale}]}]}",
      """
      body:
        sequence:
          - {duration: 1s, view: {color: teal}}
          - {duration: 2s, view: {text: Hello, show: {at: 0}, modifiers: [{transition: scale}]}}
      """,
    ])

  func check(_ subject: LintContext) throws -> [Diagnostic] {
    let own = try subject.analysis(TransitionUsageAnalysis.self).usage?.transitions.filter {
      $0.key.file.path == subject.file.path
    }
    return (own ?? [:]).compactMap { span, usage in
      let time = usage.time.value.roughSeconds
      return switch usage.outcome {
      case .goesWithAncestor:
        finding("this transition never plays: at \(time) its view comes or goes as part of a view around it", at: span)
      case .goesWithSlide:
        finding(
          "this transition never plays: at \(time) its view comes or goes as part of its slide",
          hint: "give the view `show: {at: 0}`, or make this the slide's `transition`", at: span)
      case .overruled:
        finding(
          "this transition never plays: the view has one already",
          hint: "combine the two in one list, such as `transition: [scale, opacity]`", at: span)
      default: nil
      }
    }
  }
}
