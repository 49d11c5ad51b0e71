import FlipbookCore
import FlipbookJobs
import FlipbookPlatform
import FlipbookScene

/// One row's job, on a thread of its own. Call `finish` once.
struct RowRender {
  private struct State: Sendable {
    var progress: RenderProgress?
    var diagnostics: [Diagnostic] = []
    var outcome: Result<RenderStatistics, any Error>?

    /// All that may be left is for the encoder to finish.
    var hasMadeAllFrames: Bool {
      outcome != nil || progress.map { $0.stage == .rendering && $0.completed == $0.total } == true
    }
  }

  let row: DataRow
  private let state: Monitor<State>
  private let thread: DeepThread

  /// `review` gives further warnings, once the job has succeeded.
  init(_ job: RenderJob, for row: DataRow, review: @escaping @Sendable () -> [Diagnostic]) throws {
    let state = Monitor(State())
    self.row = row
    self.state = state
    thread = try .worker {
      let outcome = Result {
        try job.run { progress in
          state.update { $0.progress = progress }
        } onDiagnostic: { diagnostic in
          state.update { $0.diagnostics.append(diagnostic) }
        }
      }
      let warnings = (try? outcome.get()) == nil ? [] : review()
      state.update {
        $0.diagnostics += warnings
        $0.outcome = outcome
      }
    }
  }

  /// Returns the last progress that it reported.
  func awaitLastFrame(onProgress: (RenderProgress) -> Void) -> RenderProgress? {
    var shown: RenderProgress? = nil
    var isDone: Bool = false
    while !isDone {
      (shown, isDone) = state.update { [shown] in
        $0.hasMadeAllFrames || $0.progress != shown
      } then: {
        ($0.progress, $0.hasMadeAllFrames)
      }
      if let shown, shown.stage == .rendering { onProgress(shown) }
    }
    return shown
  }

  func finish() -> (diagnostics: [Diagnostic], outcome: Result<RenderStatistics, any Error>) {
    thread.join()
    return state.update { ($0.diagnostics, $0.outcome ?? .failure(Interrupted())) }
  }
}
