import FlipbookCore
import FlipbookMovie
import FlipbookPipeline
import FlipbookPlatform
import FlipbookScene
import FlipbookTerminal

enum RenderCommand {
  private static let output: Option<String> = Option(
    "output", short: "o", value: "OUT", .text, required: true,
    help: "A folder of PNG frames, a .png, .mp4, .webm, .mov, .gif, .webp or .apng, - for raw RGBA, or null")
  private static let data: Option<String> = Option(
    "data", value: "FILE", .text, help: "One output for each row of this CSV or JSON file; OUT has {column} holes")
  private static let time: Option<Moment> = Option(
    "time", value: "T", Moment.type, help: "Render only the frame at this time")
  private static let frames: Option<ClosedRange<Int>> = Option(
    "frames", value: "A..B", .frameRange, help: "Render only these frames, both included")
  private static let quality: Option<Quality> = Option(
    "quality", value: "LEVEL", .choice, help: "draft, standard (the default) or best; best gives the smallest PNGs")
  private static let ffmpeg: Option<[String]> = Option(
    "ffmpeg", value: "ARGS", .words, repeatable: true, help: "Further arguments for ffmpeg, such as '-crf 20'")
  private static let jobs: Option<Int> = Option(
    "jobs", short: "j", value: "N", .integer(in: 1...1024), help: "Threads; one a core by default")
  private static let backend: Option<BackendChoice.Wish> = Option(
    "backend", value: "WHERE", .choice,
    help: "cpu, gpu, or auto (the default), which takes a graphics card for long jobs")
  private static let noCache: Flag = Flag("no-cache", help: "Reuse nothing between frames; the output is the same")
  private static let stats: Flag = Flag("stats", help: "Show speed, memory, and time by phase and by view")

  static let command: Command = Command(
    "render", summary: "Render a scene to frames or video",
    parameters: [SceneArguments.scene, output, data, time, frames, quality, ffmpeg] + SceneArguments.options
      + [jobs, backend, noCache, stats],
    examples: [
      Command.Example("intro.yaml -o intro.mp4", "A video"),
      Command.Example("intro.yaml -o frames/ --frames 30..59", "The second second, as PNG files"),
      Command.Example("intro.yaml -o poster.png --time 1.5 --scale 4 --set title=Hello", "One large still"),
      Command.Example("plate.yaml --data speakers.csv -o 'out/{name}.mov'", "A video for each row"),
    ], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    try invocation.allowOnlyOne(of: time, frames)
    // A batch reads its outputs' names with code that is built for AVX2.
    try requireSupportedProcessor()
    if let path = invocation[data] { return try runBatch(invocation, rows: DataRow.all(inFile: path)) }
    let (printer, bar) = (DiagnosticPrinter(to: .standardError), ProgressBar())
    guard let movie = try SceneArguments.movie(of: invocation, isCaching: !invocation[noCache], printer: printer) else {
      return .fault
    }
    let cancellation = Cancellation.catchingSignals()
    let job = jobMaker(for: invocation, jobCount: 1, until: cancellation)(movie, invocation[output] ?? "")
    defer { bar.clear() }
    let statistics = try job.run { progress in
      bar.update(progress.stage.rawValue, completed: progress.completed, total: progress.total)
    } onDiagnostic: { diagnostic in
      bar.clear()
      try? printer.print([diagnostic])
    }
    bar.clear()
    if invocation[stats] {
      try OutputStream.standardError.write(statistics.text + movie.profile(statistics, until: cancellation).text)
    }
    return .success
  }

  private static func runBatch(_ invocation: Invocation, rows: [DataRow]) throws -> ExitStatus {
    let (scene, pattern) = (
      try SourceFile.load(invocation[SceneArguments.scene]), try OutputPattern(invocation[output] ?? "")
    )
    let (plan, printer) = (try PlannedRow.plan(rows, pattern: pattern), DiagnosticPrinter(to: .standardError))
    let clashes = plan.clashes
    let names = Scene.paramNames(in: scene).map { $0 + pattern.columns }
    try printer.print(clashes + (names.map { rows.unusedColumns(besides: $0, severity: .warning) } ?? []))
    guard clashes.isEmpty else { return .fault }
    let cancellation = Cancellation.catchingSignals()
    let batch = Batch(
      scene, options: SceneArguments.options(of: invocation), isCaching: !invocation[noCache],
      cancellation: cancellation, makeJob: jobMaker(for: invocation, jobCount: plan.count, until: cancellation))
    let isWhole = try batch.render(plan.sparingInputs(of: scene, options: SceneArguments.options(of: invocation)))
    if invocation[stats], let statistics = batch.statistics { try OutputStream.standardError.write(statistics.text) }
    return isWhole ? .success : .fault
  }

  /// All its jobs draw on the same back end.
  private static func jobMaker(for invocation: Invocation, jobCount: Int, until cancellation: Cancellation) -> (
    Movie, _ output: String
  ) -> RenderJob {
    let choice = BackendChoice(invocation[backend] ?? .auto, jobCount: jobCount, supply: InstalledGPUs())
    return { movie, output in
      let selection: FrameSelection =
        invocation[time].map { .still($0.time(at: movie.frameRate)) } ?? invocation[frames].map { .frames($0) } ?? .all
      let options = RenderOptions(
        selection: selection, jobs: invocation[jobs], quality: invocation[quality] ?? .standard,
        ffmpegArguments: invocation.all(ffmpeg).flatMap { $0 }, backend: choice)
      return movie.renderJob(to: output, options: options, cancellation: cancellation)
    }
  }
}
