import FlipbookCore

/// Runs `body` on a thread with a 64 MB stack, which the recursion over a deeply nested scene needs, and waits for it.
package func onDeepStack<Value>(_ body: () throws -> Value) throws -> Value {
  var result: Result<Value, any Error> = .failure(Interrupted())
  try withoutActuallyEscaping(body) { body in
    let watch = FileWatch.current.get()
    let thread = try DeepThread { result = Result { try FileWatch.current.withValue(watch, operation: body) } }
    withStopSignalsBlocked(thread.join)
  }
  return try result.get()
}

/// A thread with a 64 MB stack. Join it once, or detach it.
package struct DeepThread {
  private final class Work {
    let body: () -> Void
    init(_ body: @escaping () -> Void) { self.body = body }
  }

  private var handle: pthread_t = pthread_t()

  /// Signals pass a worker by, so that they wake the thread that started it from a blocked write.
  package static func worker(_ body: @escaping @Sendable () -> Void) throws -> DeepThread {
    try withStopSignalsBlocked { try DeepThread(body) }
  }

  fileprivate init(_ body: @escaping () -> Void) throws {
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    pthread_attr_setstacksize(&attributes, 64 << 20)
    let work = Unmanaged.passRetained(Work(body))
    let code = pthread_create(
      &handle, &attributes,
      { work in
        if let work { Unmanaged<Work>.fromOpaque(work).takeRetainedValue().body() }
        return nil
      }, work.toOpaque())
    guard code == 0 else {
      work.release()
      throw Diagnostic(
        rule: "out-of-resources", "cannot start a thread: \(errorText(code))",
        hint: "use fewer `--jobs`, or raise the limits on memory and processes")
    }
  }

  package func join() { pthread_join(handle, nil) }
  package func detach() { pthread_detach(handle) }
}

private func withStopSignalsBlocked<Value>(_ body: () throws -> Value) rethrows -> Value {
  var blocked = signalSet(stopSignals)
  var previous = sigset_t()
  pthread_sigmask(SIG_BLOCK, &blocked, &previous)
  defer { pthread_sigmask(SIG_SETMASK, &previous, nil) }
  return try body()
}
