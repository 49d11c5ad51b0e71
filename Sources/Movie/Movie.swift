import FlipbookCore
import FlipbookElements
import FlipbookLayout
import FlipbookMotion
import FlipbookPipeline
import FlipbookPlatform
import FlipbookRenderTree
import FlipbookScene

/// A checked scene, as frames. Loading and laying out recurse deeply, so call it on a deep stack.
package struct Movie: FrameSource {
  private static let maximumFrames: Int = 10_000_000

  package let frameCount: Int
  package let performance: Performance

  /// There is a movie unless the diagnostics, which come in source order, hold an error.
  /// Throws a `UsageError` if the options do not suit the scene.
  package static func load(_ path: String, options: SceneOptions = SceneOptions(), isCaching: Bool = true)
    throws(UsageError) -> (movie: Movie?, diagnostics: [Diagnostic])
  {
    let file: SourceFile
    do { file = try SourceFile.load(path, root: options.root) } catch { return (nil, [error]) }
    return try load(file, options: options, isCaching: isCaching)
  }

  package static func load(_ file: SourceFile, options: SceneOptions = SceneOptions(), isCaching: Bool = true)
    throws(UsageError) -> (movie: Movie?, diagnostics: [Diagnostic])
  {
    let (scene, diagnostics) = Scene.check(file, registry: .standard, options: options)
    if let misuse = diagnostics.first(where: { $0.rule == SceneOptions.faultRule }) {
      throw UsageError(misuse.message, hint: misuse.hint)
    }
    do {
      return (try scene.map { try Movie(Performance($0, isCaching: isCaching)) }, diagnostics.inSourceOrder)
    } catch {
      return (nil, (diagnostics + [Diagnostic(error)]).inSourceOrder)
    }
  }

  package init(_ performance: Performance) throws {
    self.performance = performance
    frameCount = performance.setting.canvas.frameRate.frameCount(in: performance.duration)
    guard frameCount > Self.maximumFrames else { return }
    throw Diagnostic(
      rule: "limit", "the scene has \(frameCount) frames; the limit is \(Self.maximumFrames)",
      hint: "set a shorter `canvas.duration`, or a lower `fps`", at: performance.setting.canvas.span)
  }

  private var canvas: Canvas { performance.setting.canvas }
  package var pixelWidth: Int { canvas.pixelWidth }
  package var pixelHeight: Int { canvas.pixelHeight }
  package var frameRate: Fraction { canvas.frameRate }
  package var inputPaths: [String] { performance.setting.scene.inputPaths }
  package var loadedPaths: [String] { performance.setting.assets.loadedPaths }

  package func picture(at time: Fraction, marksViews: Bool) throws -> Picture {
    do {
      let root = try performance.renderTree(at: time, marksViews: marksViews)
        .transformed(by: .scale(x: canvas.scale, y: canvas.scale))
      return Picture(width: pixelWidth, height: pixelHeight, background: canvas.background, root: root)
    } catch {
      throw Diagnostic(error)
    }
  }

  package func rehearse(at time: Fraction) throws {
    do { try performance.rehearse(at: time) } catch { throw Diagnostic(error) }
  }

  package func takeWarnings() -> [Diagnostic] { performance.setting.takeWarnings() }
}

extension Diagnostic {
  package init(_ error: any Error) {
    self =
      (error as? TimedFault)?.diagnostic ?? error as? Diagnostic
      ?? Diagnostic(rule: "internal-error", "\(error)", hint: nil)
  }
}

extension [Diagnostic] {
  package var inSourceOrder: [Diagnostic] {
    func place(_ diagnostic: Diagnostic) -> (String, Int, Int) {
      diagnostic.span.map { ($0.file.path, $0.line, $0.column) } ?? ("", 0, 0)
    }
    return sorted { place($0) < place($1) }
  }
}
