struct UnreadableFile: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unreadable-file", .error,
      reason: "A file is missing, or may not be read. Paths are relative to the file that names them.",
      hint: "check the name, the folder and the file's permissions",
      triggering: [
        "body: {image: dot.png}",
        """
        import: parts.yaml
        body: {text: Hi}
        """,
        """
        fonts: [Brand.ttf]
        body: {text: Hi}
        """,
      ],
      passing: [
        RuleExample(
          "body: {image: art/dot.png}",
          files: ["art/dot.png": .dot])
      ])
  }
}
