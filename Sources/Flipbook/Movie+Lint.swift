import FlipbookCore
import FlipbookMotion
import FlipbookPlatform
import FlipbookScene
import FlipbookShaderFrontEnd

extension Movie {
  /// All that `render` would report, at once: the faults of the file, and those that show only in some frame.
  package static func lint(_ path: String, options: SceneOptions = SceneOptions()) throws(UsageError) -> [Diagnostic] {
    if path.hasSuffix(".metal") || path.hasSuffix(".glsl") { return ShaderLibrary(paths: [path]).diagnostics }
    let file: SourceFile
    do { file = try SourceFile.load(path) } catch { return [error] }
    return try lint(file, options: options)
  }

  package static func lint(_ file: SourceFile, options: SceneOptions = SceneOptions()) throws(UsageError)
    -> [Diagnostic]
  {
    var (movie, findings) = try load(file, options: options)
    if let movie {
      let fault = movie.faultsOfFrames.first { _ in true }
      findings += movie.takeWarnings()
      guard let fault else { return findings.inSourceOrder }
      findings.append(Diagnostic(fault))
    } else if let faults = Scene.checkLibrary(file, registry: .standard, options: options) {
      return faults.inSourceOrder
    }
    let known = Set(findings.map(\.site))
    return (findings + furtherFaults(in: file, options: options).filter { !known.contains($0.site) }).inSourceOrder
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
      let movie = try Movie(Performance(scene))
      for error in movie.faultsOfFrames {
        record(error)
        // A limit may take seconds to reach, and the next frame would most likely reach it too.
        if Diagnostic(error).rule == "limit" { break }
      }
      warnings = movie.takeWarnings()
    } catch {
      record(error)
    }
    return warnings
      + log.entries.map { Diagnostic(TimedFault(fault: $0.fault, time: Fraction(approximating: $0.time))) }
  }

  /// Lays frames out as it is read.
  private var faultsOfFrames: some Sequence<any Error> {
    (0..<frameCount).lazy.compactMap { frame in
      do { _ = try performance.renderTree(at: frameRate.time(ofFrame: frame)) } catch { return error }
      return nil
    }
  }
}
