import FlipbookCore
import FlipbookDriver
import FlipbookLint
import FlipbookPlatform
import FlipbookScene
import FlipbookTerminal

enum LintCommand {
  private enum Format: String, CaseIterable, Sendable {
    case text, json, sarif
  }

  private static let paths: Argument = Argument(
    "PATH", repeatable: true, help: "Scene or shader files, or folders of them")
  private static let format: Option<Format> = Option(
    "format", value: "FORMAT", .choice, help: "text (the default), json or sarif")
  private static let strict: Flag = Flag("strict", help: "Exit 1 on a warning too")
  private static let fix: Flag = Flag("fix", help: "Correct the files where only one thing can have been meant")

  private static let data: Option<String> = Option(
    "data", value: "FILE", .text, help: "Check the scenes with each row of this CSV, XLSX or JSON file")

  static let command: Command = Command(
    "lint", summary: "Report all that is wrong with scenes",
    details: "Checks each file, its timeline, and the picture that it makes.",
    parameters: [paths, format, strict, fix, data] + SceneArguments.dataOptions + SceneArguments.options,
    examples: [
      Command.Example("intro.yaml outro.yaml --strict", "Fail on any finding"),
      Command.Example("Scenes/ --fix", "Correct what is beyond doubt, and report the rest"),
    ], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    let options = SceneArguments.options(of: invocation)
    let selection = Selection(paths: invocation.all(paths), root: options.root)
    // Notes go to standard error, so that the output holds only findings in any format.
    let notes = DiagnosticPrinter(to: .standardError)
    try notes.print(
      selection.passedOver.map {
        Diagnostic(.note, rule: "not-a-scene", "`\($0)` is not a scene, and was passed over", hint: nil)
      })
    var findings = selection.errors
    for path in selection.scenes where invocation[fix] {
      do { try notes.print(Fixer(options: options).fixFile(at: path)) } catch let error as Diagnostic {
        findings.append(error)
      }
    }
    var rows: [DataRow]?
    if let path = invocation[data] {
      do { rows = try SceneArguments.rows(inFile: path, of: invocation) } catch { findings.append(error) }
    }
    let params = (rows == nil ? [] : selection.scenes).flatMap {
      (try? CompiledScene.interface(of: .load($0), options: options).params) ?? []
    }
    // Only `render` knows which columns name the outputs.
    try notes.print(rows?.unusedColumns(besides: params, severity: .note) ?? [])
    // Parts of each file's checks are serial, so a second file keeps the other cores busy meanwhile.
    let work = OrderedWork<[Diagnostic]>(
      numbers: selection.scenes.indices, threadCount: min(2, Machine.coreCount), window: 8)
    try work.run { [rows, scenes = selection.scenes] in
      { index in
        do throws(UsageError) {
          guard let rows else { return try Linter(options: options).findings(at: scenes[index]) }
          return try Linter.findings(at: scenes[index], options: options, rows: rows)
        } catch {
          throw scenes.count == 1
            ? error : UsageError("\(scenes[index]): \(error.diagnostic.message)", hint: error.diagnostic.hint)
        }
      }
    } consume: {
      findings += $1
    }
    findings += selection.shaderFindings
    // Scenes that import one file share its errors.
    findings = findings.withoutRepeats
    switch invocation[format] ?? .text {
    case .text: try DiagnosticPrinter(to: .standardOutput).print(findings)
    case .json: try OutputStream.standardOutput.write(diagnosticsJSON(findings))
    case .sarif:
      let named = selection.scenes + invocation.all(paths) + invocation.all(data)
      try OutputStream.standardOutput.write(SARIF(findings, paths: named).json.text + "\n")
    }
    return findings.contains { $0.severity == .error || (invocation[strict] && $0.severity == .warning) }
      ? .error : .success
  }
}
