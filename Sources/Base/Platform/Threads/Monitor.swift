import FlipbookCore

/// State behind a lock, for threads that wait on each other's changes.
package final class Monitor<State: Sendable>: @unchecked Sendable {
  private var state: State
  private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
  private let changed: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)

  package init(_ state: State) {
    self.state = state
    pthread_mutex_init(mutex, nil)
    pthread_cond_init(changed, nil)
  }

  deinit {
    pthread_cond_destroy(changed)
    pthread_mutex_destroy(mutex)
    changed.deallocate()
    mutex.deallocate()
  }

  package func update<Value>(_ change: (inout State) -> Value) -> Value { update(when: { _ in true }, then: change) }

  /// Waits until `isReady`, makes the change, and wakes those who wait.
  /// `isReady` is asked at least ten times a second, so it may also look at a `Cancellation`.
  package func update<Value>(
    when isReady: (State) throws -> Bool, then change: (inout State) -> Value
  ) rethrows -> Value {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    while try !isReady(state) {
      var deadline = timespec()
      clock_gettime(CLOCK_REALTIME, &deadline)
      let (carry, rest) = (deadline.tv_nsec + 100_000_000).quotientAndRemainder(dividingBy: 1_000_000_000)
      deadline = timespec(tv_sec: deadline.tv_sec + carry, tv_nsec: rest)
      pthread_cond_timedwait(changed, mutex, &deadline)
    }
    defer { pthread_cond_broadcast(changed) }
    return change(&state)
  }
}
