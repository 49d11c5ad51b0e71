import FlipbookCore
import FlipbookDriver
import FlipbookMotion
import FlipbookPlatform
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
      let fault = compiled.firstFault(skipping: validFrames(compiled))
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
      for error in compiled.faultsOfFrames {
        record(error)
        // A limit may take seconds to reach, and the next frame would most likely reach it too.
        if Diagnostic(error).rule == "limit" { break }
      }
      warnings = compiled.takeWarnings()
    } catch {
      record(error)
    }
    return warnings
      + log.entries.map { Diagnostic(TimedFault(fault: $0.fault, time: Fraction(approximating: $0.time))) }
  }

  private func firstFault(skipping valid: Set<Int>) -> (any Error)? {
    do {
      try Workers.forEach(in: 0..<frameCount) { frame, _ in
        if !valid.contains(frame) { try evaluator.validateFrame(at: frameRate.time(ofFrame: frame)) }
      } take: { _, _ in
        true
      }
    } catch {
      return error
    }
    return nil
  }

  /// Lays frames out as it is read.
  private var faultsOfFrames: some Sequence<any Error> {
    (0..<frameCount).lazy.compactMap { frame in
      do { try evaluator.validateFrame(at: frameRate.time(ofFrame: frame)) } catch { return error }
      return nil
    }
  }
}
