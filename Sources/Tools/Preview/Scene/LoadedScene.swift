import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import FlipbookScene
import Synchronization

/// What the page may change about a scene.
struct Choices: Equatable, Sendable {
  let overrides: [String: String]
  let canvas: String?
  let reduceMotion: Bool
}

extension Choices {
  init(_ options: SceneOptions) {
    overrides = options.overrides
    canvas = options.canvas
    reduceMotion = options.reduceMotion
  }
}

/// One loading of a scene, with one set of choices.
final class LoadedScene: Sendable {
  let choices: Choices
  /// `nil` if the scene has an error.
  let compiled: CompiledScene?
  private let watch: FileWatch
  private let found: Mutex<[Diagnostic]>

  init(path: String, options: SceneOptions, watch: FileWatch) {
    var compiled: CompiledScene? = nil
    var diagnostics: [Diagnostic] = []
    watch.recording {
      do throws(UsageError) {
        (compiled, diagnostics) = try CompiledScene.load(path, options: options)
      } catch {
        diagnostics = [Diagnostic(rule: SceneOptions.errorRule, error.diagnostic.message, hint: error.diagnostic.hint)]
      }
    }
    choices = Choices(options)
    self.compiled = compiled
    self.watch = watch
    found = Mutex(diagnostics)
  }

  /// What the page lists as problems.
  var findings: [Diagnostic] { found.withLock { $0 } }

  /// Any thread may add findings at any time; the page shows them when it next asks for the status.
  func report(_ findings: [Diagnostic]) {
    found.withLock { found in
      let known = Set(found.map(\.site))
      found += findings.filter { !known.contains($0.site) }
    }
  }

  /// For work on frames, which may read further files and give warnings.
  func watching<Value>(_ body: () throws -> Value) rethrows -> Value {
    defer { report(compiled?.takeWarnings() ?? []) }
    return try watch.recording(body)
  }
}
