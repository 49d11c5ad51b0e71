import FlipbookCore
import FlipbookPlatform
import FlipbookTerminal

enum CompletionsCommand {
  private static let shell: Argument = Argument(
    "SHELL", completion: .words { Shell.allCases.map(\.rawValue) }, help: "bash, zsh or fish")

  static let command: Command = Command(
    "completions", summary: "Print a script that makes a shell complete these commands", parameters: [shell],
    examples: [
      Command.Example("bash > ~/.local/share/bash-completion/completions/flipbook", "For bash"),
      Command.Example("zsh > ~/.zfunc/_flipbook", "For zsh, with that folder in fpath"),
      Command.Example("fish > ~/.config/fish/completions/flipbook.fish", "For fish"),
    ], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    guard let chosen = Shell(rawValue: invocation[shell]) else {
      let hint = spellingHint(for: invocation[shell], in: Shell.allCases.map(\.rawValue), otherwise: "")
      throw UsageError("there are no completions for `\(invocation[shell])`", hint: hint)
    }
    try OutputStream.standardOutput.write(FlipbookCommand.program.completions(for: chosen))
    return .success
  }
}
