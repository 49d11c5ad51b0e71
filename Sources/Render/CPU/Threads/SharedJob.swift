import FlipbookPlatform
import Synchronization

/// Work that each thread joins when it needs the result. All go through the same steps and share out the pieces of
/// each. A thread waits only for pieces of what it needs itself, so none can wait for ever.
struct SharedJob {
  private struct Progress {
    /// Pieces are numbered through all steps.
    var taken: Int = 0
    var done: Int = 0
  }

  private let progress: Monitor<Progress> = Monitor(Progress())
  /// How far this thread's copy has come.
  private var passed: Int = 0

  /// Returns when all pieces are done, by this thread or by others.
  mutating func step(pieces: Int, _ body: (Int) -> Void) {
    let first = passed
    let end = passed + pieces
    func take(finishing finished: Int) -> Int? {
      progress.update {
        $0.done += finished
        guard $0.taken < end else { return nil }
        $0.taken += 1
        return $0.taken - 1
      }
    }
    var next = take(finishing: 0)
    while let piece = next {
      body(piece - first)
      next = take(finishing: 1)
    }
    progress.update(when: { $0.done >= end }, then: { _ in })
    passed = end
  }
}
