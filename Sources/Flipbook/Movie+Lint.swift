import FlipbookCore
import FlipbookMotion
import FlipbookPlatform
import FlipbookScene

extension Movie {
  /// All that `render` would report: the faults of the file, or else those that show in some frame.
  package static func lint(_ path: String, options: SceneOptions = SceneOptions()) throws(UsageError) -> [Diagnostic] {
    let (movie, diagnostics) = try load(path, options: options)
    return (diagnostics + (movie?.faultsOfAllFrames() ?? [])).inSourceOrder
  }

  /// Each place is reported once, with the first time at which it fails.
  package func faultsOfAllFrames() -> [Diagnostic] {
    var faults: [Diagnostic] = []
    for frame in 0..<frameCount {
      do { _ = try picture(at: frameRate.time(ofFrame: frame)) } catch {
        let fault = Diagnostic(error)
        if !faults.contains(where: { $0.span == fault.span && $0.rule == fault.rule }) { faults.append(fault) }
      }
    }
    return faults + takeWarnings()
  }
}
