import FlipbookCore

struct UnroundedBackground: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unrounded-background", .warning,
      reason: """
        `cornerRadius` cuts what comes before it. On text that has no background yet it rounds nothing, and the \
        background after it stays square.
        """,
      hint: "put `cornerRadius` after `background`",
      triggering: ["body: {text: Hi, modifiers: [padding, {cornerRadius: 8}, {background: yellow}]}"],
      passing: [
        "body: {text: Hi, modifiers: [padding, {background: yellow}, {cornerRadius: 8}]}",
        "body: {text: Hi, modifiers: [{background: white}, {cornerRadius: 8}, {background: yellow}]}",
        "body: {color: red, modifiers: [{cornerRadius: 8}, {background: yellow}]}",
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    subject.modifierChains.filter { $0.owner["text"] != nil || $0.owner["symbol"] != nil }.compactMap { _, modifiers in
      let rest = modifiers.filter { !$0.isInherited && !["padding", "frame"].contains($0.name) }
      guard rest.map(\.name).starts(with: ["cornerRadius", "background"]), rest[1].value?["in"] == nil else {
        return nil
      }
      return finding("this rounds nothing, since the `background` comes after it", at: rest[0].span)
    }
  }
}
