import FlipbookCore
import FlipbookOutput
import FlipbookPlatform
import FlipbookTerminal

enum MergeCommand {
  private static let output: Argument = Argument("OUT", help: "The video or folder that the shards were rendered for")
  private static let shards: Option<Int> = Option(
    "shards", value: "N", .integer(in: Shard.counts), help: "Which job to merge, if some were cut differently")

  static let command: Command = Command(
    "merge", summary: "Join the shards of a render",
    details: "Refuses shards that are missing, damaged or of another job, and says how to render them again.",
    parameters: [output, shards],
    examples: [
      Command.Example("film.mp4", "Join what is in film.mp4.shards/"),
      Command.Example("frames/", "Check that a folder's shards add up"),
    ], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    try requireSupportedProcessor()
    let printer = DiagnosticPrinter(to: .standardError)
    let bar = ProgressBar()
    let cancellation = Cancellation.catchingSignals()
    defer { bar.clear() }
    // Completion in a shell offers the folder of shards, since the video is not there yet.
    let name = invocation[output]
    let path = [".shards", ".shards/"].first(where: name.hasSuffix).map { String(name.dropLast($0.count)) } ?? name
    let merge = Merge(path, stamps: InputStamps(until: cancellation), cancellation: cancellation) { diagnostic in
      bar.clear()
      try? printer.print([diagnostic])
    }
    try merge.run(count: invocation[shards]) { bar.update($0, completed: $1, total: $2) }
    return .success
  }
}
