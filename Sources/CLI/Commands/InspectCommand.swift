import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import FlipbookTerminal

enum InspectCommand {
  private static let time: Option<Moment> = Option(
    "time", value: "T", Moment.type, repeatable: true, help: "When to look; 0 by default")

  static let command: Command = Command(
    "inspect", summary: "Print where the views are, as one line of JSON for each time",
    details: "Rectangles are [x, y, width, height] in canvas points. The `tag` modifier names a view under \"tags\".",
    parameters: [SceneArguments.scene, time] + SceneArguments.options,
    examples: [Command.Example("intro.yaml --time 0 --time 1.5", "Two moments")], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    let printer = DiagnosticPrinter(to: .standardError)
    guard let compiled = try SceneArguments.compiled(of: invocation, show: printer.print) else { return .error }
    let times = invocation.all(time).map { $0.time(at: compiled.frameRate) }
    for moment in times.isEmpty ? [.zero] : times {
      try OutputStream.standardOutput.write(compiled.inspect(at: moment).json.text + "\n")
    }
    try printer.print(compiled.takeWarnings())
    return .success
  }
}
