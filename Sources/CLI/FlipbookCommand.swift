import FlipbookPlatform
import FlipbookTerminal

@main
enum FlipbookCommand {
  static let version: String = "0.2.0"
  static let program: Program = Program(
    "flipbook", version: version, summary: "Compiles YAML scenes, written like SwiftUI, to frames and video.",
    commands: [
      NewCommand.command, PreviewCommand.command, LintCommand.command, RenderCommand.command, MergeCommand.command,
      FarmCommand.command, SheetCommand.command, CurveCommand.command, InspectCommand.command, ShadersCommand.command,
      DocsCommand.command, SchemaCommand.command, LanguageServerCommand.command, DoctorCommand.command,
      CacheCommand.command,
      CompletionsCommand.command, ManCommand.command,
    ])

  static func main() {
    // Mesa would warn of each device that it cannot use. The environment is safe to change only before threads start.
    setDefaultEnvironmentVariable("EGL_LOG_LEVEL", to: "fatal")
    program.main()
  }
}
