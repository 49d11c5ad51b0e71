internal import FlipbookCore
internal import FlipbookDriver
internal import FlipbookPlatform

/// The one way from a client's task into our code: on a deep stack, with its cancellation, and with public errors.
func work<Value: Sendable>(_ body: @escaping @Sendable (Cancellation) throws -> Value) async throws -> Value {
  let cancellation = Cancellation()
  do {
    try requireSupportedProcessor()
    try Task.checkCancellation()
    return try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { continuation in
        do { try DeepThread.worker { continuation.resume(with: Result { try body(cancellation) }) }.detach() } catch {
          continuation.resume(throwing: error)
        }
      }
    } onCancel: {
      cancellation.cancel()
    }
  } catch {
    switch error {
    case is Interrupted, is CancellationError: throw CancellationError()
    case is Movie.Failure: throw error
    case let misuse as UsageError: throw Movie.Failure([misuse.diagnostic])
    default: throw Movie.Failure([Diagnostic(error)])
    }
  }
}

extension String {
  /// The system would end the text at a NUL, and so take another file or argument for this one.
  func checked(as subject: String) throws(UsageError) -> String {
    guard utf8.contains(0) else { return self }
    throw UsageError("\(subject) holds a NUL character", hint: "remove it")
  }
}
