import FlipbookCore
import FlipbookPlatform

/// Mixes and encodes a video's sound on a thread of its own. Discard it.
final class SoundEncoding {
  private struct Outcome: Sendable {
    var result: Result<SoundInput?, any Error>?
    var diagnostics: [Diagnostic] = []
  }

  private let outcome: Monitor<Outcome> = Monitor(Outcome())
  private let context: SinkContext
  /// Ends the thread's work, and not the render's.
  private let cancellation: Cancellation = Cancellation()
  private var thread: DeepThread?

  init(
    _ sound: @escaping @Sendable () throws -> SoundFeed?, for path: String, format: VideoFormat, context: SinkContext,
    cache: DiskCache?
  ) throws {
    self.context = context
    var own = context
    own.cancellation = cancellation
    own.report = { [outcome] diagnostic in outcome.update { $0.diagnostics.append(diagnostic) } }
    thread = try .worker { [outcome, own] in
      let result = Result {
        try sound().map { try SoundInput(encoding: $0, for: path, format: format, context: own, cache: cache) }
      }
      outcome.update { $0.result = result }
    }
  }

  /// Throws if it has failed.
  func checkSoFar() throws { _ = try outcome.update { $0.result }?.get() }

  /// Waits for it. Returns `nil` if there is nothing to hear.
  func finish() throws -> SoundInput? {
    let done = try outcome.update { outcome in
      try context.cancellation.check()
      return outcome.result != nil
    } then: {
      $0
    }
    thread.take()?.join()
    done.diagnostics.forEach(context.report)
    return try done.result?.get()
  }

  func discard() {
    cancellation.cancel()
    thread.take()?.join()
    if case .success(let input)? = outcome.update({ $0.result.take() }) { input?.discard() }
  }
}
