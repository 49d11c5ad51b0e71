import FlipbookTerminal

enum PreviewCommand {
  static let command: Command = Command("preview", summary: "Watch a scene in a browser", parameters: []) { _ in
    .usage
  }
}
