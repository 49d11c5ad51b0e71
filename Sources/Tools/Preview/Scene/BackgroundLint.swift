import FlipbookCore
import FlipbookLint
import FlipbookPlatform
import FlipbookScene

/// Lints the newest take on a thread of its own, so that a reload never waits for it.
final class BackgroundLint: Sendable {
  private struct State {
    var waiting: (loadedScene: LoadedScene, options: SceneOptions, since: Double)?
    var isStopped: Bool = false
  }

  /// A slider that is being dragged makes many takes a second, and needs the cores for its frames.
  private static let pause: Double = 0.5

  private let state: Monitor<State> = Monitor(State())

  init(path: String) throws {
    try DeepThread.worker { [state] in
      while let (loadedScene, options) = Self.next(in: state) {
        loadedScene.report(loadedScene.watching { (try? Linter(options: options).findings(at: path)) ?? [] })
      }
    }.detach()
  }

  deinit { state.update { $0.isStopped = true } }

  func submit(_ loadedScene: LoadedScene, options: SceneOptions) {
    state.update { $0.waiting = (loadedScene, options, monotonicSeconds()) }
  }

  private static func next(in state: Monitor<State>) -> (LoadedScene, SceneOptions)? {
    state.update { state in
      state.isStopped || state.waiting.map { monotonicSeconds() - $0.since >= pause } == true
    } then: { state in
      state.isStopped ? nil : state.waiting.take().map { ($0.loadedScene, $0.options) }
    }
  }
}
