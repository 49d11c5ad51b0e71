import FlipbookCore
import FlipbookDriver
import FlipbookJobs
import FlipbookLint
import FlipbookPlatform
import FlipbookScene
import FlipbookTerminal

/// Renders a scene once for each row. A row loads while the one before renders, and starts while that one's encoder
/// finishes; it takes over the fonts, pictures and shaders that the one before has loaded.
final class Batch {
  private let scene: SourceFile
  private var options: SceneOptions
  private let isCaching: Bool
  private let makeJob: (CompiledScene, _ output: String, DataRow?) -> RenderJob
  private let cancellation: Cancellation
  private let run: CanvasRun
  private let bar: ProgressBar = ProgressBar()
  /// At most two: one that makes frames, and one before it whose encoder finishes.
  private var running: [RowRender] = []
  private var failed: [DataRow] = []
  private var shown: Set<Diagnostic> = []
  private var made: (rows: Int, frames: Int) = (0, 0)
  /// Of all rows that were rendered.
  private(set) var statistics: RenderStatistics?
  /// What is reported without any row is not blamed on one.
  private lazy var errorsOfScene: Set<Diagnostic> = Set(
    (try? CompiledScene.load(scene, options: options))?.diagnostics ?? [])

  init(
    _ scene: SourceFile, options: SceneOptions, isCaching: Bool, cancellation: Cancellation, run: CanvasRun,
    makeJob: @escaping (CompiledScene, _ output: String, DataRow?) -> RenderJob
  ) {
    self.scene = scene
    self.options = options
    self.isCaching = isCaching
    self.cancellation = cancellation
    self.run = run
    self.makeJob = makeJob
  }

  /// Whether every row was rendered.
  func render(_ rows: [PlannedRow]) throws -> Bool {
    let start = monotonicSeconds()
    defer {
      while !running.isEmpty { retireOldest() }
      statistics?.wallSeconds = monotonicSeconds() - start
      bar.clear()
    }
    for planned in rows {
      try cancellation.check()
      guard let (job, compiled) = try job(for: planned) else { continue }
      awaitLastFrame(rowCount: rows.count)
      if running.count > 1 { retireOldest() }
      try cancellation.check()
      running.append(try RowRender(job, for: planned.row) { [scene] in Linter.truncations(in: compiled, of: scene) })
    }
    awaitLastFrame(rowCount: rows.count)
    while !running.isEmpty { retireOldest() }
    try cancellation.check()
    guard !failed.isEmpty else { return true }
    show(
      Diagnostic(
        rule: "rows-failed", "\(failed.count) of \(rows.count) rows failed: \(failed.places)",
        hint: failed.count < rows.count ? "the others were rendered" : nil))
    return false
  }

  /// `nil` for a bad row.
  private func job(for planned: PlannedRow) throws -> (RenderJob, CompiledScene)? {
    var own = options
    own.row = planned.row
    do {
      let output = try planned.output.get()
      let (compiled, diagnostics) = try CompiledScene.load(scene, options: own, isCaching: isCaching)
      report(diagnostics, of: planned.row)
      if let compiled {
        if isCaching { options.earlierAssets = compiled.assets }
        return (makeJob(compiled, output, planned.row), compiled)
      }
    } catch let error as Diagnostic {
      report([error], of: planned.row)
    }
    failed.append(planned.row)
    return nil
  }

  /// Rows may differ in length, so those to come count as the average so far.
  private func awaitLastFrame(rowCount: Int) {
    let last = running.last?.awaitLastFrame { progress in
      let rows = made.rows + 1
      let frames = made.frames + progress.total
      bar.update(
        "rendering \(rowCount) rows", completed: made.frames + progress.completed,
        total: frames + frames * max(0, rowCount - failed.count - rows) / rows)
    }
    if let last { made = (made.rows + 1, made.frames + last.total) }
  }

  private func retireOldest() {
    let render = running.removeFirst()
    let (diagnostics, outcome) = render.finish()
    report(diagnostics, of: render.row)
    switch outcome {
    case .success(let more): statistics = statistics?.adding(more) ?? more
    case .failure(is Interrupted): break
    case .failure(let error):
      report([(error as? UsageError)?.diagnostic ?? Diagnostic(error)], of: render.row)
      failed.append(render.row)
    }
  }

  /// Each is shown for the first row that has it. The last line of the batch lists every row that failed.
  private func report(_ diagnostics: [Diagnostic], of row: DataRow) {
    // Two rows whose texts start alike are each truncated, in the same words.
    for diagnostic in diagnostics where shown.insert(diagnostic).inserted || diagnostic.rule == "truncated-text" {
      let isGeneral = diagnostic.severity == .note || errorsOfScene.contains(diagnostic)
      show(isGeneral ? diagnostic : diagnostic.naming([row]))
    }
  }

  private func show(_ diagnostic: Diagnostic) {
    bar.clear()
    try? run.print([diagnostic])
  }
}

extension RenderStatistics {
  fileprivate func adding(_ other: RenderStatistics) -> RenderStatistics {
    var sum = self
    sum.frameNumbers = 0..<frameNumbers.count + other.frameNumbers.count
    sum.peakMemory = max(peakMemory, other.peakMemory)
    sum.keptFrames += other.keptFrames
    sum.reusedFrames += other.reusedFrames
    sum.phases.layout += other.phases.layout
    sum.phases.compose += other.phases.compose
    sum.phases.encode += other.phases.encode
    sum.phases.write += other.phases.write
    return sum
  }
}
