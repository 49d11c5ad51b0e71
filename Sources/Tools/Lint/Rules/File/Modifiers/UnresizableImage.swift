import FlipbookCore

struct UnresizableImage: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unresizable-image", .warning,
      reason: """
        An image or a clip keeps its own size unless it is `resizable`, whatever `scaledToFit`, `scaledToFill` or \
        `aspectRatio` ask of it.
        """,
      hint: "write `image: {file: ..., resizable: true}`",
      triggering: [
        RuleExample(
          "body: {image: dot.png, modifiers: [scaledToFit]}",
          files: ["dot.png": .dot]),
        RuleExample(
          "body: {image: {file: dot.png, scale: 2}, modifiers: [{aspectRatio: 2}]}",
          files: ["dot.png": .dot]),
        RuleExample(playing: "body: {video: clip.y4m, modifiers: [scaledToFill]}"),
      ],
      passing: [
        RuleExample(
          "body: {image: {file: dot.png, resizable: true}, modifiers: [scaledToFit]}",
          files: ["dot.png": .dot]),
        RuleExample(
          "body: {image: dot.png, modifiers: [padding]}",
          files: ["dot.png": .dot]),
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    subject.modifierChains.compactMap { owner, modifiers in
      guard let image = owner["image"] ?? owner["video"], image["resizable"] == nil,
        let first = modifiers.first(where: {
          ["frame", "scaledToFit", "scaledToFill", "aspectRatio"].contains($0.name)
        }),
        first.name != "frame"
      else { return nil }
      let name = owner["image"] == nil ? "video" : "image"
      return finding(
        "`\(first.name)` cannot scale this \(name), which is not resizable",
        hint: "write `\(name): {file: ..., resizable: true}`", at: first.span)
    }
  }
}
