struct BadEncoding: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "bad-encoding", .error,
      reason: """
        A scene is UTF-8, or UTF-16 with a byte order mark. In another encoding its letters would have to be \
        guessed.
        """,
      hint: "save the file as UTF-8",
      triggering: [
        RuleExample(
          """
          import: latin1.yaml
          body: {text: Hi}
          """,
          files: ["latin1.yaml": .bytes(Array("# caf".utf8) + [0xE9])])
      ],
      passing: ["body: {text: Café}"])
  }
}
