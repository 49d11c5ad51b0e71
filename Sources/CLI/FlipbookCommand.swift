import FlipbookTerminal

@main
enum FlipbookCommand {
  static func main() {
    Program(
      "flipbook", version: "0.1.0", summary: "Compiles YAML scenes, written like SwiftUI, to frames and video.",
      commands: [
        RenderCommand.command, PreviewCommand.command, LintCommand.command, InspectCommand.command,
        ShadersCommand.command,
      ]
    ).main()
  }
}
