import Synchronization

extension Mutex<Void> {
  /// For state that lies beside the lock, because it holds pointers and so cannot be sent into one.
  @inline(__always) borrowing func locked<Result>(_ body: () -> Result) -> Result {
    withLock { _ in Unchecked(value: body()) }.value
  }
}

/// Vouches that a value is safe to hand to another thread.
struct Unchecked<Value>: @unchecked Sendable {
  let value: Value
}
