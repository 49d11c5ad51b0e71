import FlipbookLanguageServer
import FlipbookPlatform
import FlipbookTerminal

enum LanguageServerCommand {
  private static let stdio: Flag = Flag("stdio", help: "Changes nothing; some editors always pass it")

  static let command: Command = Command(
    "lsp", summary: "Serve an editor with findings, fixes, completion and help",
    details: "Speaks the Language Server Protocol on standard input and output. An editor starts it.",
    parameters: [SceneArguments.root, SceneArguments.allow, stdio],
    examples: [Command.Example("--root ~/films", "Let scenes read any file in that folder")], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    let server = try LanguageServer(options: SceneArguments.options(of: invocation), version: FlipbookCommand.version) {
      // An editor that has gone away closes the input too, which ends the server.
      try? OutputStream.standardOutput.write($0)
    }
    return try server.run(reading: readStandardInput) ? .success : .error
  }
}
