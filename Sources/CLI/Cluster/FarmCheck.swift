import FlipbookCore
import FlipbookDriver
import FlipbookFarm
import FlipbookJobs
import FlipbookPlatform
import FlipbookScene
import FlipbookTerminal

/// Lays out every frame of every row before a farm submits anything, so that no error waits in a queue.
struct FarmCheck {
  private let invocation: Invocation
  private let run: CanvasRun
  private let screen: FarmScreen
  private let makeJob: (CompiledScene, _ output: String, DataRow?) -> RenderJob

  init(_ invocation: Invocation, in run: CanvasRun, screen: FarmScreen, cancellation: Cancellation) {
    self.invocation = invocation
    self.run = run
    self.screen = screen
    makeJob = RenderArguments.jobMaker(for: invocation, jobCount: 1, until: cancellation)
  }

  /// The frames of each shard; `nil` after an error, which it shows.
  func shares(count: Int) throws -> [Int]? {
    let scene = try SceneArguments.file(of: invocation)
    var options = SceneArguments.options(of: invocation)
    guard let path = invocation[RenderArguments.data] else {
      let frames = try frames(of: scene, options: &options, to: invocation[RenderArguments.output] ?? "") {
        screen.show("checking", frames: $0.completed, of: $0.total)
      }
      return frames.map { frames in Shard.all(of: count).map { $0.share(of: frames).count } }
    }
    guard let rows = try RenderArguments.rows(of: invocation, in: path, for: scene, run: run) else { return nil }
    var lengths: [Int] = []
    var checked: Int = 0
    for planned in rows {
      options.row = planned.row
      guard let frames = try frames(of: scene, options: &options, to: planned.output.get(), onProgress: { _ in }) else {
        return nil
      }
      lengths.append(frames.count)
      checked += frames.count
      screen.show("checking", frames: checked, of: checked * rows.count / lengths.count)
    }
    return Shard.all(of: count).map { lengths[$0.share(of: lengths.indices)].reduce(0, +) }
  }

  private func frames(
    of scene: SourceFile, options: inout SceneOptions, to output: String, onProgress: (RenderProgress) -> Void
  ) throws -> Range<Int>? {
    let row = options.row
    let screen = screen
    func show(_ diagnostic: Diagnostic) {
      let named = diagnostic.severity == .error ? row.map { diagnostic.naming([$0]) } ?? diagnostic : diagnostic
      for worded in run.worded([named]) { screen.show(worded) }
    }
    let (compiled, diagnostics) = try CompiledScene.load(scene, options: options)
    diagnostics.forEach(show)
    guard let compiled else { return nil }
    options.earlierAssets = compiled.assets
    do {
      return try makeJob(compiled, output, row).check(onProgress: onProgress, onDiagnostic: show)
    } catch let error as Diagnostic {
      show(error)
      return nil
    }
  }
}
