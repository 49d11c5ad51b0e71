struct UnreadableData: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unreadable-data", .error,
      reason: "A table, a JSON file or a subtitle file is damaged. The message names the line in that file.",
      hint: "correct that line, or export the file again",
      triggering: [
        RuleExample(Self.scene, files: ["rows.csv": "name,role\nAlder,Head of Examples, North\nBirch,Guest"]),
        RuleExample("params: {rows: {file: rows.json}}\nbody: {text: '${rows}'}", files: ["rows.json": "[1, 2"]),
        RuleExample("body: {captions: talk.srt}", files: ["talk.srt": "1\n00:00:02,000 --> 00:00:01,000\nHello"]),
      ],
      passing: [
        RuleExample(Self.scene, files: ["rows.csv": "name,role\nAlder,\"Head of Examples, North\"\nBirch,Guest"])
      ])
  }

  private static let scene: String = "params: {rows: {file: rows.csv}}\nbody: {text: '${rows[0].role}'}"
}
