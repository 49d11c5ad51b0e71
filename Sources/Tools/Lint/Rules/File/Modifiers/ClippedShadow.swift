import FlipbookCore

struct ClippedShadow: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "clipped-shadow", .warning,
      reason: "A clip that follows a shadow cuts the shadow off, since each modifier wraps the ones before it.",
      hint: "put the `shadow` after the clip",
      triggering: ["body: {text: Hi, modifiers: [{background: white}, {shadow: 8}, {cornerRadius: 12}]}"],
      passing: [
        "body: {text: Hi, modifiers: [{background: white}, {cornerRadius: 12}, {shadow: 8}]}",
        "body: {text: Hi, modifiers: [{shadow: 2}, padding, {background: white}, {cornerRadius: 12}]}",
        "body: {text: Hi, modifiers: [{shadow: 2}, clipped]}",
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    subject.modifierChains.flatMap { owner, modifiers in
      modifiers.indices.dropLast().compactMap { index -> Diagnostic? in
        let shadow = modifiers[index]
        let next = modifiers[index + 1]
        // The shadow of letters or of a stack's children may well fall inside the clip.
        let shaper = modifiers[..<index].last { ["background", "padding"].contains($0.name) }
        let isFilled =
          shaper.map { $0.name == "background" }
          ?? ["color", "rectangle", "roundedRectangle", "image", "video"].contains { owner[$0] != nil }
        guard shadow.name == "shadow", ["cornerRadius", "clipShape", "clipped"].contains(next.name), isFilled
        else { return nil }
        return finding("the `\(next.name)` after this shadow cuts it off", at: shadow.span)
      }
    }
  }
}
