import FlipbookCore
import FlipbookLint
import FlipbookPlatform
import FlipbookScene
import Synchronization

/// A scene as its files stand now.
final class LiveScene: Sendable {
  /// Several pages may be open, each with its own choices.
  private static let keptTakes: Int = 4

  private struct State {
    var watch: FileWatch = FileWatch()
    /// Random, so that a page that outlives the process notices the next one.
    var revision: UInt64 = .random(in: 0...UInt64.max)
    /// The most recently used is last.
    var takes: [LoadedScene] = []
    var lastGood: LoadedScene?
  }

  let path: String
  let options: SceneOptions
  private let lint: Debouncer
  private let state: Mutex<State> = Mutex(State())
  private let loading: Mutex<Void> = Mutex(())

  init(path: String, options: SceneOptions) throws {
    self.path = path
    self.options = options
    // A slider that is being dragged reloads many times a second, and needs the cores for its frames.
    lint = try Debouncer(pause: 0.5)
  }

  /// Forgets the takes if one of their files has changed, which gives a new revision.
  func refresh() -> (revision: String, findingCount: Int) {
    state.withLock { state in
      if state.watch.hasChanged() { state = State(lastGood: state.lastGood) }
      return (String(state.revision, radix: 16), state.takes.reduce(0) { $0 + $1.findings.count })
    }
  }

  func loadedScene(for choices: Choices) -> LoadedScene {
    known(choices) ?? loading.withLock { _ in known(choices) ?? load(choices) }
  }

  /// While the scene is broken, the last take that was not goes on playing.
  func playable(_ loadedScene: LoadedScene) -> LoadedScene? {
    loadedScene.compiled != nil ? loadedScene : state.withLock { $0.lastGood }
  }

  private func known(_ choices: Choices) -> LoadedScene? {
    state.withLock { state in
      guard let index = state.takes.firstIndex(where: { $0.choices == choices }) else { return nil }
      let loadedScene = state.takes.remove(at: index)
      state.takes.append(loadedScene)
      if loadedScene.compiled != nil { state.lastGood = loadedScene }
      return loadedScene
    }
  }

  private func load(_ choices: Choices) -> LoadedScene {
    var options = options
    options.overrides = choices.overrides
    options.canvas = choices.canvas
    options.reduceMotion = choices.reduceMotion
    let watch = state.withLock { $0.watch }
    let loadedScene = LoadedScene(path: path, options: options, watch: watch)
    if let compiled = loadedScene.compiled {
      // The page lists the findings of the canvas that it shows.
      options.canvas = compiled.canvas.name
      lint.submit { [path, options] in
        loadedScene.report(loadedScene.watching { (try? Linter(options: options).findings(at: path)) ?? [] })
      }
    }
    state.withLock { state in
      if loadedScene.compiled != nil { state.lastGood = loadedScene }
      // A file may have changed meanwhile.
      if state.watch === watch { state.takes = (state.takes + [loadedScene]).suffix(Self.keptTakes) }
    }
    return loadedScene
  }
}
