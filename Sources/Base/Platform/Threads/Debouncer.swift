import FlipbookCore

/// Runs jobs on a deep thread of its own, each once it has waited without being replaced by a newer one.
package final class Debouncer: Sendable {
  package typealias Job = @Sendable () -> Void

  private struct State {
    /// Oldest first.
    var waiting: [(key: String, job: Job, due: Double)] = []
    var isStopped: Bool = false
  }

  private let pause: Double
  private let state: Monitor<State> = Monitor(State())

  package init(pause: Double) throws {
    self.pause = pause
    try DeepThread.worker { [state] in
      while let job = Self.next(in: state) { job() }
    }.detach()
  }

  deinit { state.update { $0.isStopped = true } }

  /// Replaces the waiting job that has the same key.
  package func submit(key: String = "", _ job: @escaping Job) {
    state.update { state in
      state.waiting.removeAll { $0.key == key }
      state.waiting.append((key, job, monotonicSeconds() + pause))
    }
  }

  private static func next(in state: Monitor<State>) -> Job? {
    state.update { state in
      state.isStopped || state.waiting.first.map { monotonicSeconds() >= $0.due } == true
    } then: { state in
      state.isStopped ? nil : state.waiting.removeFirst().job
    }
  }
}
