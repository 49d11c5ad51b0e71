internal import FlipbookCore
internal import FlipbookDriver
internal import FlipbookJobs
internal import FlipbookLint
internal import FlipbookPlatform
internal import Synchronization

/// A checked scene, ready to be drawn.
///
///     let movie = try await Movie(.file("intro.yaml"))
///     try await movie.render(to: "intro.mp4")
///
/// Any number of tasks may use one movie at once. The work runs on threads of its own, so it blocks neither an actor
/// nor Swift's shared threads. All that can fail throws a ``Failure``, or `CancellationError` if the task is cancelled.
public final class Movie: Sendable {
  /// In pixels.
  public let width: Int
  /// In pixels.
  public let height: Int
  /// Frames a second. Frame `n` shows at `Double(n) / frameRate` seconds.
  public let frameRate: Double
  /// At least 1.
  public let frameCount: Int

  let composers: SpareComposers = SpareComposers()
  /// `nil` only in `deinit`.
  private let scene: Mutex<CompiledScene?>
  private let remarks: Mutex<[Diagnostic]>

  /// Reads and checks a scene. An error that shows only at some time is thrown when that time is drawn.
  ///
  /// - Throws: A ``Failure`` with all the errors of the file, or one about `options`.
  public init(_ source: Source, options: Options = Options()) async throws {
    let (loaded, warnings) = try await work { _ in
      let options = try options.checked()
      let (movie, diagnostics) = try CompiledScene.load(source.read(with: options), options: options)
      guard let movie else { throw Failure(diagnostics) }
      return (movie, diagnostics.map(Diagnostic.init))
    }
    width = loaded.pixelWidth
    height = loaded.pixelHeight
    frameRate = loaded.frameRate.value
    frameCount = loaded.frameCount
    scene = Mutex(loaded)
    remarks = Mutex(warnings)
  }

  deinit {
    // Freeing a scene recurses as deeply as loading it does.
    try? onDeepStack { scene.withLock { $0 = nil } }
  }

  /// In seconds: a whole number of frames.
  public var duration: Double { Double(frameCount) / frameRate }

  /// The warnings and notes so far, each once: those of loading, then those met while drawing, such as a missing glyph.
  public var warnings: [Diagnostic] { remarks.withLock { $0 } }

  /// All that `flipbook lint` finds, in source order: errors, and warnings about the file, timeline and picture.
  ///
  /// - Throws: A ``Failure`` if the file cannot be read or `options` do not suit it. A faulty scene does not throw.
  public static func lint(_ source: Source, options: Options = Options()) async throws -> [Diagnostic] {
    try await work { _ in
      let options = try options.checked()
      return try Linter(options: options).findings(in: source.read(with: options)).map(Diagnostic.init)
    }
  }

  /// Runs `body` as `work` does, and keeps the warnings that it meets.
  func withScene<Value: Sendable>(
    _ body: @escaping @Sendable (CompiledScene, Cancellation) throws -> Value
  ) async throws -> Value {
    try await work { [self] cancellation in
      guard let scene = scene.withLock({ $0 }) else { throw Interrupted() }
      defer { scene.takeWarnings().forEach(keep) }
      return try body(scene, cancellation)
    }
  }

  func keep(_ warning: FlipbookCore.Diagnostic) {
    let warning = Diagnostic(warning)
    remarks.withLock { if !$0.contains(warning) { $0.append(warning) } }
  }
}
