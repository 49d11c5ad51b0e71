struct UnreadableImage: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unreadable-image", .error,
      reason: "An image is damaged, or in a format that flipbook does not read.",
      hint: "export it again",
      triggering: [
        RuleExample(
          "body: {image: logo.png}",
          files: ["logo.png": "404 Not Found"])
      ],
      passing: [
        RuleExample(
          "body: {image: logo.png}",
          files: ["logo.png": .dot])
      ])
  }
}
