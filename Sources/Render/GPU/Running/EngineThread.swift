import FlipbookCore
import FlipbookDevice
import FlipbookPlatform

/// A thread that owns an engine and does what other threads ask of it, in order. It starts each frame at once, without
/// waiting for those before, so the device is never idle while there is work.
final class EngineThread: @unchecked Sendable {
  private typealias Outcome = Monitor<Result<Void, Diagnostic>?>
  /// With the fence that it must pass to be done, if there is one.
  typealias Work = (Engine) throws(Diagnostic) -> GPUFence?

  private struct Request: @unchecked Sendable {
    let work: Work
    let outcome: Outcome
  }

  private struct Inbox: Sendable {
    var requests: [Request] = []
    var isClosed: Bool = false
  }

  /// The longest that a new request waits while the thread watches a fence.
  private static var patience: Double { 50e-6 }

  private let inbox: Monitor<Inbox> = Monitor(Inbox())
  private let thread: DeepThread

  /// If the engine cannot be made, every request fails for that reason.
  init(makeEngine: @escaping @Sendable () throws(Diagnostic) -> Engine) throws {
    thread = try .worker { [inbox] in Self.serve(inbox, with: Result(catching: makeEngine)) }
  }

  deinit {
    inbox.update { $0.isClosed = true }
    thread.join()
  }

  /// Returns when the work is done.
  func perform(_ work: @escaping Work) throws(Diagnostic) {
    let request = Request(work: work, outcome: Outcome(nil))
    inbox.update { $0.requests.append(request) }
    try request.outcome.update(when: { $0 != nil }, then: { $0 })?.get()
  }

  private static func serve(_ inbox: Monitor<Inbox>, with engine: Result<Engine, Diagnostic>) {
    var running: [(fence: GPUFence, outcome: Outcome)] = []
    while true {
      let request = inbox.update {
        !$0.requests.isEmpty || $0.isClosed || !running.isEmpty
      } then: {
        $0.requests.isEmpty ? nil : $0.requests.removeFirst()
      }
      guard request != nil || !running.isEmpty else { return }
      if let request {
        let started = engine.flatMap { engine in Result { () throws(Diagnostic) in try request.work(engine) } }
        if case .success(let fence?) = started {
          running.append((fence, request.outcome))
        } else {
          request.outcome.update { $0 = started.map { _ in } }
        }
      }
      while let (fence, outcome) = running.first {
        let result = Result { () throws(Diagnostic) in try fence.wait(seconds: request == nil ? patience : 0) }
        if case .success(false) = result { break }
        running.removeFirst()
        outcome.update { $0 = result.map { _ in } }
      }
    }
  }
}
