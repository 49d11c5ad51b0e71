import FlipbookCore
import FlipbookFarm
import FlipbookOutput
import FlipbookPlatform
import FlipbookTerminal

enum FarmCommand {
  private static let shards: Option<Int> = Option(
    "shards", value: "N", .integer(in: Shard.counts), required: true, help: "How many jobs share the frames or rows")
  private static let partition: Option<String> = Option(
    "partition", short: "p", value: "NAME", OptionType(expected: "a name") { $0.isEmpty ? nil : $0 },
    help: "Slurm's partition")
  private static let sbatch: Option<[String]> = Option(
    "sbatch", value: "ARGS", .words, repeatable: true, takesOptions: true,
    help: "Further options for sbatch, such as '--exclusive --time=30'")
  private static let retries: Option<Int> = Option(
    "retries", value: "N", .integer(in: 0...100), help: "How often a failed shard is tried again; 2 by default")
  private static let dryRun: Flag = Flag("dry-run", help: "Check the scene, print the jobs, and submit nothing")

  static let command: Command = Command(
    "farm", summary: "Render on a Slurm cluster",
    details: "Submits a job array and a merge that waits for it, and follows them. Ctrl-C cancels them.\n"
      + "Every node must see flipbook, the scene and the output under the same paths.",
    parameters: [SceneArguments.scene, shards, partition, sbatch, retries, dryRun] + RenderArguments.options
      + [RenderArguments.resume],
    examples: [
      Command.Example("film.yaml -o film.mp4 --shards 100 -p render --sbatch --exclusive", "On a hundred whole nodes"),
      Command.Example("plate.yaml --data speakers.csv -o 'out/{name}.mov' --shards 8 -j 4", "Rows, on 8 × 4 cores"),
    ], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    try requireSupportedProcessor()
    let run = try RenderArguments.canvasRun(of: invocation)
    // Every canvas is checked before the first is submitted.
    var submissions: [() throws -> Void] = []
    let status = try run.perform { invocation in
      guard let submit = try submission(of: invocation, in: run) else { return .error }
      submissions.append(submit)
      return .success
    }
    guard status == .success else { return status }
    for submit in submissions { try submit() }
    return .success
  }

  /// Checks one canvas, and returns what renders it; `nil` after an error, which it shows.
  private static func submission(of invocation: Invocation, in run: CanvasRun) throws -> (() throws -> Void)? {
    let output = invocation[RenderArguments.output] ?? ""
    let count = invocation[shards] ?? 1
    let isBatch = invocation[RenderArguments.data] != nil
    let destination = isBatch ? nil : try Destination(output, inputPaths: [])
    try RenderArguments.check(invocation)
    if !isBatch { try invocation.allowOnlyOne(of: RenderArguments.time, shards) }
    try FarmPlan.check(sbatchOptions: invocation.all(sbatch).flatMap { $0 })
    guard output != "-", output != "null" else {
      throw UsageError("a farm cannot write to `\(output)`", hint: "name a video or a folder that all nodes can see")
    }
    try destination?.check(isShard: true, resumes: false)

    let cancellation = Cancellation.catchingSignals()
    let screen = FarmScreen(showsLogs: invocation[RenderArguments.stats])
    defer { screen.clear() }
    if !invocation[dryRun] { try Farm.requireSlurm() }
    // A batch has no merge that would notice shards which saw different rows or scenes.
    let sources = try (invocation[RenderArguments.data].map { [$0, invocation[SceneArguments.scene]] } ?? []).map {
      try SceneArguments.options(of: invocation).root.admit($0)
      return (path: $0, content: try readFile(at: $0))
    }
    let check = FarmCheck(invocation, in: run, screen: screen, cancellation: cancellation)
    guard let shares = try check.shares(count: count) else { return nil }
    let scene = operand(invocation[SceneArguments.scene])
    let plan = try FarmPlan(
      shares: shares, largestArray: try Farm.largestArray(until: cancellation),
      render: ["render", scene] + invocation.words(for: RenderArguments.options)
        + SceneArguments.rootWords(of: invocation, naming: [scene] + sources.prefix(1).map(\.path)),
      resumes: invocation[RenderArguments.resume],
      merge: isBatch ? nil : ["merge", operand(output), "--shards=\(count)"],
      sbatch: sbatchOptions(of: invocation), sharedFile: isBatch ? String(output.prefix { $0 != "{" }) : output)
    guard !invocation[dryRun] else { return { try OutputStream.standardOutput.write(plan.preview) } }
    return {
      defer { screen.clear() }
      try Farm(plan, retries: invocation[retries] ?? 2, screen: screen, cancellation: cancellation).run()
      if let changed = sources.first(where: { (try? readFile(at: $0.path)) != $0.content }) {
        throw Diagnostic(
          rule: "bad-shards", "`\(changed.path)` changed while the farm ran, so rows may be missing or out of date",
          hint: "run it again with `--resume`")
      }
      if case .video(let path, let format) = destination { try VideoShards(of: path, format).remove(count: count) }
    }
  }

  /// The user's own come last, and so win.
  private static func sbatchOptions(of invocation: Invocation) -> [String] {
    let ours = [
      invocation[RenderArguments.jobs].map { "--cpus-per-task=\($0)" },
      invocation[partition].map { "--partition=" + $0 },
    ]
    return ours.compactMap { $0 } + invocation.all(sbatch).flatMap { $0 }
  }

  private static func operand(_ path: String) -> String { path.hasPrefix("-") ? "./" + path : path }
}
