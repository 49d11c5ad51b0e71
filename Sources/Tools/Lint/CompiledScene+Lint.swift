import FlipbookCore
import FlipbookDriver
import FlipbookMotion
import FlipbookPlatform
import FlipbookResolve
import FlipbookScene
import FlipbookShaderFrontEnd

extension CompiledScene {
  /// Finds all that `render` would report, at once: the errors of the file, and those that show only in some frame.
  package static func lint(_ path: String, options: SceneOptions = SceneOptions()) throws(UsageError) -> [Diagnostic] {
    if path.namesShader { return ShaderLibrary(paths: [path], root: options.root).diagnostics }
    let file: SourceFile
    do { file = try SourceFile.load(path, root: options.root) } catch { return [error] }
    return try lint(file, options: options)
  }

  package static func lint(_ file: SourceFile, options: SceneOptions = SceneOptions()) throws(UsageError)
    -> [Diagnostic]
  {
    try examine(file, options: options).diagnostics
  }

  /// Returns the scene if all its frames can be laid out. `validFrames` names those that are known to.
  static func examine(_ file: SourceFile, options: SceneOptions, validFrames: (CompiledScene) -> Set<Int> = { _ in [] })
    throws(UsageError)
    -> (compiled: CompiledScene?, diagnostics: [Diagnostic])
  {
    var (compiled, diagnostics) = try load(file, options: options)
    if let compiled {
      var first: (any Error)?
      do { try compiled.validateFrames(skipping: validFrames(compiled)) { throw $0 } } catch { first = error }
      diagnostics += compiled.takeWarnings()
      guard let first else { return (compiled, diagnostics.inSourceOrder) }
      diagnostics.append(Diagnostic(first))
    } else if let diagnostics = Scene.checkLibrary(file, registry: .standard, options: options) {
      return (nil, diagnostics.inSourceOrder)
    }
    let known = Set(diagnostics.map(\.site))
    diagnostics += furtherErrors(in: file, options: options).filter { !known.contains($0.site) }
    return (nil, diagnostics.inSourceOrder)
  }

  /// Lays out what can be salvaged of a faulty scene, since an error hides those behind it.
  private static func furtherErrors(in file: SourceFile, options: SceneOptions) -> [Diagnostic] {
    let log = ErrorLog()
    guard let scene = Scene.salvage(file, registry: .standard, options: options, log: log) else { return [] }
    var warnings: [Diagnostic] = []
    func record(_ error: any Error) {
      if let timed = error as? TimedError { log.record(timed.error, at: timed.time.value) }
    }
    do {
      let compiled = try CompiledScene(SceneEvaluator(scene))
      try compiled.validateFrames { error in
        record(error)
        // A limit may take seconds to reach, and the next frame would most likely reach it too.
        if Diagnostic(error).rule == "limit" { throw StopWork() }
      }
      warnings = compiled.takeWarnings()
    } catch {
      record(error)
    }
    return warnings
      + log.entries.map { Diagnostic(TimedError(error: $0.error, time: Fraction(approximating: $0.time))) }
  }

  /// Lays out every frame, and hands over the errors in order of time.
  private func validateFrames(skipping valid: Set<Int> = [], onError: (any Error) throws -> Void) throws {
    let frames = (0..<frameCount).filter { !valid.contains($0) }
    try OrderedWork<Result<Void, any Error>>(forLinting: frames.indices).run {
      { index in Result { try evaluator.validateFrame(at: frameRate.time(ofFrame: frames[index])) } }
    } consume: { _, result in
      if case .failure(let error) = result { try onError(error) }
    }
  }
}

extension OrderedWork {
  init(forLinting numbers: Range<Int>) {
    let threads = min(Machine.coreCount, 8, numbers.count)
    self.init(numbers: numbers, threadCount: threads, window: 8 * threads)
  }
}
