import FlipbookCore
import FlipbookPlatform

/// A thread that runs ahead of the workers and decodes the photos that they will need. Stop it.
struct Prefetcher {
  private let state: Monitor<(time: Fraction?, isStopped: Bool)> = Monitor((nil, false))
  private let thread: DeepThread

  init(for source: any FrameSource) throws {
    thread = try .worker { [state] in
      while let time = state.update(when: { $0.time != nil || $0.isStopped }, then: { $0.time.take() }) {
        source.prefetch(at: time)
      }
    }
  }

  /// Replaces an earlier request that has not been started.
  func request(_ time: Fraction) { state.update { $0.time = time } }

  func stop() {
    state.update { $0 = (nil, true) }
    thread.join()
  }
}
