import FlipbookDriver
import FlipbookPlatform
import FlipbookStudio
import FlipbookTerminal

enum SheetCommand {
  private static let output: Option<String> = Option(
    "output", short: "o", value: "OUT", PictureOutput.type, help: "The PNG file; NAME-sheet.png by default")
  private static let time: Option<Moment> = Option(
    "time", value: "T", Moment.type, repeatable: true, help: "Show the frame at this time")
  private static let count: Option<Int> = Option(
    "count", value: "N", .integer(in: 1...ContactSheet.maximumCount),
    help: "Show this many frames, evenly spread; 12 by default")
  private static let columns: Option<Int> = Option(
    "columns", value: "N", .integer(in: 1...ContactSheet.maximumCount), help: "Frames in a row")

  static let command: Command = Command(
    "sheet", summary: "Draw a scene's frames side by side, with their times",
    parameters: [SceneArguments.scene, output, time, count, columns] + SceneArguments.options,
    examples: [
      Command.Example("intro.yaml", "The whole scene at a glance, in intro-sheet.png"),
      Command.Example("intro.yaml --time 1 --time 1.2 --time 1.4 -o cut.png", "Three moments of a transition"),
    ], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    try invocation.allowOnlyOne(of: time, count)
    let run = try CanvasRun(invocation, output: output)
    return try run.perform { try draw($0, in: run) }
  }

  private static func draw(_ invocation: Invocation, in run: CanvasRun) throws -> ExitStatus {
    guard let compiled = try SceneArguments.compiled(of: invocation, show: run.print) else { return .error }
    let given = invocation.all(time).map { $0.time(at: compiled.frameRate) }
    let times = given.isEmpty ? ContactSheet.times(in: compiled, count: invocation[count] ?? 12) : given
    let name = fileName(of: invocation[SceneArguments.scene])
    let frame = try ContactSheet(compiled, times: times, columns: invocation[columns]).frame(title: name)
    try run.print(compiled.takeWarnings())
    let stem = name[..<(name.lastIndex(of: ".") ?? name.endIndex)]
    try PictureOutput.write(
      frame, to: invocation[output], or: stem + "-sheet.png", sparing: compiled.inputPaths + compiled.loadedPaths)
    return .success
  }
}
