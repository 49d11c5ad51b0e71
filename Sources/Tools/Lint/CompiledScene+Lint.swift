import FlipbookCore
import FlipbookDriver
import FlipbookMotion
import FlipbookPlatform
import FlipbookResolve
import FlipbookScene
import FlipbookShaderFrontEnd

extension CompiledScene {
  /// All that `render` would report, at once: the faults of the file, and those that show only in some frame.
  package static func lint(_ path: String, options: SceneOptions = SceneOptions()) throws(UsageError) -> [Diagnostic] {
    if path.namesShader { return ShaderLibrary(paths: [path], root: options.root).diagnostics }
    let file: SourceFile
    do { file = try SourceFile.load(path, root: options.root) } catch { return [error] }
    return try lint(file, options: options)
  }

  package static func lint(_ file: SourceFile, options: SceneOptions = SceneOptions()) throws(UsageError)
    -> [Diagnostic]
  {
    try examine(file, options: options).faults
  }

  /// Returns the scene if all its frames can be laid out. `validFrames` names those that are known to.
  static func examine(_ file: SourceFile, options: SceneOptions, validFrames: (CompiledScene) -> Set<Int> = { _ in [] })
    throws(UsageError)
    -> (compiled: CompiledScene?, faults: [Diagnostic])
  {
    var (compiled, faults) = try load(file, options: options)
    if let compiled {
      var fault: (any Error)?
      do { try compiled.validateFrames(skipping: validFrames(compiled)) { throw $0 } } catch { fault = error }
      faults += compiled.takeWarnings()
      guard let fault else { return (compiled, faults.inSourceOrder) }
      faults.append(Diagnostic(fault))
    } else if let faults = Scene.checkLibrary(file, registry: .standard, options: options) {
      return (nil, faults.inSourceOrder)
    }
    let known = Set(faults.map(\.site))
    faults += furtherFaults(in: file, options: options).filter { !known.contains($0.site) }
    return (nil, faults.inSourceOrder)
  }

  /// Lays out what can be salvaged of a faulty scene, since a fault hides those behind it.
  private static func furtherFaults(in file: SourceFile, options: SceneOptions) -> [Diagnostic] {
    let log = FaultLog()
    guard let scene = Scene.salvage(file, registry: .standard, options: options, log: log) else { return [] }
    var warnings: [Diagnostic] = []
    func record(_ error: any Error) {
      if let timed = error as? TimedFault { log.record(timed.fault, at: timed.time.value) }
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
      + log.entries.map { Diagnostic(TimedFault(fault: $0.fault, time: Fraction(approximating: $0.time))) }
  }

  /// Lays out every frame, and hands over the faults in order of time.
  private func validateFrames(skipping valid: Set<Int> = [], onFault: (any Error) throws -> Void) throws {
    let frames = (0..<frameCount).filter { !valid.contains($0) }
    try OrderedWork<Result<Void, any Error>>(forLinting: frames.indices).run {
      { index in Result { try evaluator.validateFrame(at: frameRate.time(ofFrame: frames[index])) } }
    } consume: { _, result in
      if case .failure(let error) = result { try onFault(error) }
    }
  }
}

extension OrderedWork {
  init(forLinting numbers: Range<Int>) {
    let threads = min(Machine.coreCount, 8, numbers.count)
    self.init(numbers: numbers, threadCount: threads, window: 8 * threads)
  }
}
