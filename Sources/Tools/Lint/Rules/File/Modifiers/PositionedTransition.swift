import FlipbookCore

struct PositionedTransition: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "positioned-transition", .warning,
      reason: """
        A transition plays on the view with all its modifiers, and `position` takes all the room there is. So `scale`, \
        `iris` and `flip` start from the middle of that room, not from the view.
        """,
      hint: "put the view in a `zstack`, and `position` on that",
      triggering: ["body: {text: Hi, show: {at: 1s}, modifiers: [{transition: scale}, {position: [40, 40]}]}"],
      passing: [
        "body: {zstack: [{text: Hi, show: {at: 1s}, modifiers: [{transition: scale}]}], modifiers: [{position: [40, 40]}]}",
        "body: {text: Hi, show: {at: 1s}, modifiers: [{transition: opacity}, {position: [40, 40]}]}",
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    subject.modifierChains.compactMap { _, modifiers in
      guard modifiers.contains(where: { $0.name == "position" }),
        let transition = modifiers.first(where: { $0.name == "transition" }),
        let name = transition.value?.descendants.compactMap({ $0.scalar?.text ?? $0.entries?.first?.key })
          .first(where: ["scale", "iris", "flip"].contains)
      else { return nil }
      return finding("`\(name)` plays about the middle of the room that `position` takes", at: transition.span)
    }
  }
}
