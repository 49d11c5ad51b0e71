import FlipbookCore
import FlipbookDriver
import FlipbookJobs
import FlipbookPlatform
import FlipbookScene
import FlipbookTerminal

enum RenderCommand {
  private typealias Arguments = RenderArguments

  static let command: Command = Command(
    "render", summary: "Render a scene to frames or video",
    parameters: [SceneArguments.scene] + Arguments.options + [
      Arguments.subtitles, Arguments.shard, Arguments.resume, Arguments.watch,
    ],
    examples: [
      Command.Example("intro.yaml -o intro.mp4", "A video"),
      Command.Example("intro.yaml -o frames/ --frames 30..59", "The second second, as PNG files"),
      Command.Example("intro.yaml -o poster.png --time 1.5 --scale 4 --set title=Hello", "One large still"),
      Command.Example("plate.yaml --data speakers.csv -o 'out/{name}.mov'", "A video for each row"),
      Command.Example("ad.yaml -o 'ad-{canvas}.mp4'", "A video for each of the scene's canvases"),
      Command.Example("film.yaml -o film.mp4 --shard 3/8", "One of eight shares, for flipbook merge"),
    ], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    try Arguments.check(invocation)
    try invocation.allowOnlyOne(of: Arguments.subtitles, Arguments.data)
    try invocation.allowOnlyOne(of: Arguments.subtitles, Arguments.shard)
    // Outputs are named and recorded by code that is built for AVX2.
    try requireSupportedProcessor()
    return invocation[Arguments.watch] ? try runAtEachSave(invocation) : try runOnce(invocation)
  }

  /// `watch` learns of every file that the scene reads.
  private static func runOnce(_ invocation: Invocation, noting watch: FileWatch? = nil) throws -> ExitStatus {
    func plan() throws -> CanvasRun { try Arguments.canvasRun(of: invocation) }
    let run = try watch.map { try $0.recording(plan) } ?? plan()
    return try run.perform { invocation in
      guard let path = invocation[Arguments.data] else { return try render(invocation, in: run, noting: watch) }
      return try renderBatch(invocation, rowsIn: path, in: run)
    }
  }

  /// Runs until it is interrupted. An error in the scene is shown, and the last good output stays.
  private static func runAtEachSave(_ invocation: Invocation) throws -> ExitStatus {
    let cancellation = Cancellation.catchingSignals()
    let printer = DiagnosticPrinter(to: .standardError)
    let output = invocation[Arguments.output] ?? ""
    guard output != "-" else {
      throw UsageError("`--watch` cannot write a pipe again", hint: "name a file or a folder")
    }
    while true {
      let watch = FileWatch()
      let start = monotonicSeconds()
      var isStale = false
      var status = ExitStatus.error
      do { status = try runOnce(invocation, noting: watch) } catch let error as Diagnostic {
        isStale = error.rule == "input-changed"
        if !isStale { try printer.print([error]) }
      }
      guard !isStale else { continue }
      let seconds = (monotonicSeconds() - start).secondsText(decimals: 2)
      let outcome = status == .success ? "wrote `\(output)` in \(seconds)" : "`\(output)` is as it was"
      try printer.print([Diagnostic(.note, rule: "watching", outcome + "; waiting for a save", hint: nil)])
      repeat { try cancellation.wait(seconds: 0.05) } while !watch.hasChanged()
    }
  }

  private static func render(_ invocation: Invocation, in run: CanvasRun, noting watch: FileWatch?) throws -> ExitStatus
  {
    let bar = ProgressBar()
    let isCaching = !invocation[Arguments.noCache]
    func load() throws -> CompiledScene? {
      try SceneArguments.compiled(of: invocation, isCaching: isCaching, show: run.print)
    }
    guard let compiled = try watch.map({ try $0.recording(load) }) ?? load() else { return .error }
    defer { watch?.add(compiled.loadedPaths) }
    let subtitles = try invocation[Arguments.subtitles].map { try SubtitleOutput($0, of: compiled) }
    let cancellation = Cancellation.catchingSignals()
    let makeJob = Arguments.jobMaker(for: invocation, jobCount: 1, until: cancellation)
    defer { bar.clear() }
    let statistics = try makeJob(compiled, invocation[Arguments.output] ?? "", nil).run { progress in
      bar.update(progress.stage.rawValue, completed: progress.completed, total: progress.total)
      // The job looks for changed files once more after this, and the watch sees any later change.
      if progress.completed == progress.total { watch?.add(compiled.loadedPaths) }
    } onDiagnostic: { diagnostic in
      bar.clear()
      try? run.print([diagnostic])
    }
    bar.clear()
    try run.print(subtitles?.write(frames: statistics.frameNumbers) ?? [])
    try summarise(statistics, for: invocation, in: run) { try compiled.profile(statistics, until: cancellation).text }
    return .success
  }

  private static func renderBatch(_ invocation: Invocation, rowsIn path: String, in run: CanvasRun) throws -> ExitStatus
  {
    let scene = try SceneArguments.file(of: invocation)
    guard let all = try Arguments.rows(of: invocation, in: path, for: scene, run: run) else { return .error }
    let rows = Array(all[invocation[Arguments.shard]?.share(of: all.indices) ?? all.indices])
    let cancellation = Cancellation.catchingSignals()
    let batch = Batch(
      scene, options: SceneArguments.options(of: invocation), isCaching: !invocation[Arguments.noCache],
      cancellation: cancellation, run: run,
      makeJob: Arguments.jobMaker(for: invocation, jobCount: rows.count, until: cancellation))
    let isWhole = try batch.render(rows)
    if let statistics = batch.statistics { try summarise(statistics, for: invocation, in: run) { "" } }
    return isWhole ? .success : .error
  }

  private static func summarise(
    _ statistics: RenderStatistics, for invocation: Invocation, in run: CanvasRun, profile: () throws -> String
  ) throws {
    if statistics.keptFrames > 0 {
      let message = "kept \(statistics.keptFrames) of \(statistics.frameNumbers.count) frames from an earlier run"
      try run.print([Diagnostic(.note, rule: "resumed", message, hint: nil)])
    }
    guard invocation[Arguments.stats], statistics.frames > 0 else { return }
    try OutputStream.standardError.write(statistics.text + profile())
  }
}
