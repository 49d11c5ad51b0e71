import FlipbookCore
import FlipbookLint
import FlipbookPlatform
import FlipbookTerminal

enum LintCommand {
  private static let scenes: Argument = Argument("SCENE", repeatable: true, help: "Scene or shader files")
  private static let format: Option<ReportFormat> = Option(
    "format", value: "FORMAT", .choice, help: "text (the default) or json")
  private static let strict: Flag = Flag("strict", help: "Exit 1 on a warning too")

  static let command: Command = Command(
    "lint", summary: "Report all that is wrong with scenes, without drawing them",
    details: "Checks each file, then lays out every frame.",
    parameters: [scenes, format, strict] + SceneArguments.options,
    examples: [Command.Example("intro.yaml outro.yaml --strict", "Fail on any finding")], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    let options = SceneArguments.options(of: invocation)
    // Scenes that import one file share its faults.
    var seen: Set<Diagnostic> = []
    let findings = try invocation.all(scenes).flatMap { try Linter(options: options).findings(at: $0) }
      .filter { seen.insert($0).inserted }
    if invocation[format] == .json {
      try OutputStream.standardOutput.write(diagnosticsJSON(findings))
    } else {
      try DiagnosticPrinter(to: .standardOutput).print(findings)
    }
    return findings.contains { $0.severity == .error || (invocation[strict] && $0.severity == .warning) }
      ? .fault : .success
  }
}
