import FlipbookCore
import FlipbookElements
import FlipbookScene
import FlipbookSyntax

struct MissingUnit: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "missing-unit", .warning,
      reason: """
        A time without a unit is in seconds. An animation that lasts or waits 60 or more of them was most likely \
        meant in milliseconds.
        """,
      hint: "add `ms`, or `s` if seconds are meant",
      triggering: [
        "body: {text: Hi, show: {at: 1s, animation: {easeOut: 300}}}",
        "body: {text: Hi, show: {at: 1s, animation: {spring: {duration: 0.4, delay: 200}}}}",
      ],
      passing: [
        "body: {text: Hi, show: {at: 1s, animation: {easeOut: 300ms}}}",
        "body: {text: Hi, show: {at: 1s, animation: {spring: {stiffness: 300, damping: 60}}}}",
        """
        params: {smooth: 100}
        body: {text: Hi}
        """,
        "body: {text: Hi, modifiers: [{offset: {x: {initial: 0, keyframes: [{spring: 200}]}}}]}",
        """
        components: {dial: {params: {smooth: 0}, body: {text: "${smooth}"}}}
        body: {dial: {smooth: 100}}
        """,
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    let entries = subject.entries
    // The bare value of a keyframe is where it goes, not how long it takes.
    let keyframes = Set(
      entries.filter { $0.key == "keyframes" }.flatMap(\.value.children).flatMap(\.children).map(\.span))
    return entries.filter { Registry.standard[.animation, $0.key] != nil }.flatMap { entry -> [Node?] in
      [keyframes.contains(entry.value.span) ? nil : entry.value, entry.value["duration"], entry.value["delay"]]
    }.compactMap { node -> Diagnostic? in
      guard let node, let text = node.scalar?.text, let seconds = Double(text), seconds >= 60 else { return nil }
      return finding(
        "`\(text)` is \(text) seconds", hint: "write `\(text)ms`, or `\(text)s` if that is meant", at: node.span)
    }
  }
}
