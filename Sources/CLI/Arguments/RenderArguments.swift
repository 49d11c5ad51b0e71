import FlipbookCore
import FlipbookDriver
import FlipbookExpression
import FlipbookJobs
import FlipbookOutput
import FlipbookPlatform
import FlipbookScene
import FlipbookTerminal

/// What `render` accepts, most of which `farm` passes on to it.
enum RenderArguments {
  static let output: Option<String> = Option(
    "output", short: "o", value: "OUT", .text, required: true,
    help: "A folder of PNG frames, a .png, .mp4, .webm, .mov, .gif, .webp, .apng or .wav, - for raw RGBA, or null")
  static let data: Option<String> = Option(
    "data", value: "FILE", .text, help: "One output for each row of this CSV, XLSX or JSON file; OUT has {column} holes"
  )
  static let time: Option<Moment> = Option("time", value: "T", Moment.type, help: "Render only the frame at this time")
  static let frames: Option<ClosedRange<Int>> = Option(
    "frames", value: "A..B", .frameRange, help: "Render only these frames, both included")
  private static let quality: Option<Quality> = Option(
    "quality", value: "LEVEL", .choice, help: "draft, standard (the default) or best; best gives the smallest PNGs")
  private static let ffmpeg: Option<[String]> = Option(
    "ffmpeg", value: "ARGS", .words, repeatable: true, help: "Further arguments for ffmpeg, such as '-crf 20'")
  static let jobs: Option<Int> = Option(
    "jobs", short: "j", value: "N", .integer(in: 1...1024), help: "Threads; one a core by default")
  private static let backend: Option<BackendChoice.Preference> = Option(
    "backend", value: "WHERE", .choice,
    help: "cpu, gpu, or auto (the default), which takes a graphics card for long jobs that are not in shards")
  static let noCache: Flag = Flag("no-cache", help: "Reuse nothing between frames or renders; the output is the same")
  static let stats: Flag = Flag("stats", help: "Show speed, memory, and time by phase and by view")
  static let shard: Option<Shard> = Option(
    "shard", value: "I/N",
    OptionType(expected: "a shard's number from 1, and how many there are, such as `3/8`") {
      Shard($0)
    },
    help: "Render only share I of N of the frames, or of the rows of --data")
  private static let force: Flag = Flag(
    "force", help: "Replace a folder's frames even if flipbook did not write them, or they were retouched")
  static let resume: Flag = Flag("resume", help: "Keep what an earlier run of the same scene and options has finished")
  static let subtitles: Option<String> = Option(
    "subtitles", value: "FILE", .text, help: "Also write the captions as they were timed, to a .srt or .vtt file")
  static let watch: Flag = Flag("watch", help: "Write the output again whenever a file of the scene is saved")

  /// Those that decide the bytes of an output.
  private static let deciding: [any CommandParameter] =
    [time, frames, quality, ffmpeg] + SceneArguments.options + [backend]
  static let options: [any CommandParameter] =
    [output, data] + SceneArguments.dataOptions + deciding + [jobs, noCache, stats, force]

  static func check(_ invocation: Invocation) throws(UsageError) {
    try invocation.allowOnlyOne(of: time, frames)
    try invocation.allowOnlyOne(of: watch, data)
    if invocation[data] == nil { try invocation.allowOnlyOne(of: time, shard) }
  }

  static func canvasRun(of invocation: Invocation) throws -> CanvasRun {
    try CanvasRun(invocation, output: output, isBatch: invocation[data] != nil)
  }

  /// `nil` after an error, which it shows.
  static func rows(of invocation: Invocation, in path: String, for scene: SourceFile, run: CanvasRun) throws
    -> [PlannedRow]?
  {
    let rows = try SceneArguments.rows(inFile: path, of: invocation)
    let pattern = try OutputPattern(invocation[output] ?? "")
    let plan = try PlannedRow.plan(rows, pattern: pattern)
    let clashes = plan.clashes
    let options = SceneArguments.options(of: invocation)
    let names = CompiledScene.interface(of: scene, options: options).params.map { $0 + pattern.columns }
    try run.print(clashes + (names.map { rows.unusedColumns(besides: $0, severity: .warning) } ?? []))
    return clashes.isEmpty ? plan.sparingInputs(of: scene, options: options) : nil
  }

  /// All its jobs draw on the same back end.
  static func jobMaker(for invocation: Invocation, jobCount: Int, until cancellation: Cancellation) -> (
    CompiledScene, _ output: String, DataRow?
  ) -> RenderJob {
    // Shards cannot ask each other, and only the processor is sure to be on every node.
    let preference = invocation[backend] ?? .auto
    let choice = BackendChoice(
      preference == .auto && invocation[shard] != nil ? .cpu : preference, jobCount: jobCount, supply: InstalledGPUs())
    let stamps = InputStamps(until: cancellation)
    let composers = SpareComposers()
    let inputs = InputVersions()
    return { compiled, output, row in
      let selection: FrameSelection =
        invocation[time].map { .still($0.time(at: compiled.frameRate)) } ?? invocation[frames].map { .frames($0) }
        ?? .all
      var options = RenderOptions(
        selection: selection, jobs: invocation[jobs], quality: invocation[quality] ?? .standard,
        ffmpegArguments: invocation.all(ffmpeg).flatMap { $0 }, backend: choice)
      options.ownsProcess = true
      options.shard = row == nil ? invocation[shard] : nil
      options.resumes = invocation[resume]
      options.replacesForeignFrames = invocation[force]
      options.inputs = inputs
      options.origin = JobSource(
        scenePath: invocation[SceneArguments.scene], arguments: invocation.words(for: deciding),
        settings: settings(of: compiled, row: row, SceneArguments.options(of: invocation)), stamps: stamps,
        recordsFiles: row != nil)
      return compiled.renderJob(to: output, options: options, cancellation: cancellation, composers: composers)
    }
  }

  private static func settings(of compiled: CompiledScene, row: DataRow?, _ options: SceneOptions) -> [String: [String]]
  {
    let cells = row.map { Value.record($0.record).hashed(into: Digest()) }
    return [
      "release": [FlipbookCommand.version], "scale": [String(compiled.canvas.scale)],
      "set": options.overrides.map { "\($0)=\($1)" }.sorted(), "reduce-motion": options.reduceMotion ? ["on"] : [],
      "row": cells.map { [String($0.low, radix: 16)] } ?? [], "canvas-name": compiled.canvas.name.map { [$0] } ?? [],
    ]
  }
}
