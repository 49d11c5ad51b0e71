import FlipbookCore
import FlipbookElements
import FlipbookJobs
import FlipbookLayout
import FlipbookMotion
import FlipbookPlatform
import FlipbookRenderTree
import FlipbookResolve
import FlipbookScene

/// A checked scene, as frames. Loading and laying out recurse deeply, so call it on a deep stack.
package struct CompiledScene: FrameSource {
  package let frameCount: Int
  package let evaluator: SceneEvaluator
  /// What brings the mix to the canvas's `loudness`, once it has been measured.
  let masterGain: LRUCache<Int, Double> = LRUCache(budget: 1)

  /// There is a movie unless the diagnostics, which come in source order, hold an error.
  /// Throws a `UsageError` if the options do not suit the scene.
  package static func load(_ path: String, options: SceneOptions = SceneOptions(), isCaching: Bool = true)
    throws(UsageError) -> (compiled: CompiledScene?, diagnostics: [Diagnostic])
  {
    let file: SourceFile
    do { file = try SourceFile.load(path, root: options.root) } catch { return (nil, [error]) }
    return try load(file, options: options, isCaching: isCaching)
  }

  package static func load(_ file: SourceFile, options: SceneOptions = SceneOptions(), isCaching: Bool = true)
    throws(UsageError) -> (compiled: CompiledScene?, diagnostics: [Diagnostic])
  {
    let (scene, diagnostics) = Scene.check(file, registry: .standard, options: options)
    if let misuse = diagnostics.first(where: { $0.rule == SceneOptions.errorRule }) {
      throw UsageError(misuse.message, hint: misuse.hint)
    }
    do {
      let compiled = try scene.map { try CompiledScene(SceneEvaluator($0, isCaching: isCaching)) }
      return (compiled, (diagnostics + (compiled?.lateCaptions ?? [])).inSourceOrder)
    } catch {
      return (nil, (diagnostics + [Diagnostic(error)]).inSourceOrder)
    }
  }

  package static func interface(of file: SourceFile, options: SceneOptions) -> SceneInterface {
    SceneInterface(of: file, registry: .standard, options: options)
  }

  package init(_ evaluator: SceneEvaluator) throws {
    self.evaluator = evaluator
    frameCount = evaluator.sceneContext.canvas.frameRate.frameCount(in: evaluator.duration)
    guard frameCount <= Limit.frames.most else {
      throw Limit.frames.passed(
        by: "with \(frameCount) frames, the scene", hint: "set a shorter `canvas.duration`, or a lower `fps`",
        at: canvas.span)
    }
    // Sound is mixed to a file first, at 700 MB an hour, however few the frames are.
    guard !scene.playsMedia || endTime.value <= Double(Limit.soundHours.most) * 3600 else {
      throw Limit.soundHours.passed(
        by: "lasting \(endTime.value.secondsText()) with sound or clips, the scene",
        hint: "set a shorter `canvas.duration`, or look for an `at` that is far too late", at: canvas.span)
    }
    // One frame being drawn and two that wait, and motion blur's sample and sums.
    let bytes = pixelWidth * pixelHeight * (canvas.motionBlur == nil ? 12 : 32)
    guard bytes > 256 << 20, case let memory = Machine.memoryLimit, bytes > memory else { return }
    throw Diagnostic(
      rule: "limit", "frames of this size need \(bytes >> 20) MB, and the limit on memory is \(memory >> 20) MB",
      hint: "lower `scale`, or allow the process more memory", at: canvas.span)
  }

  package var scene: Scene { evaluator.sceneContext.scene }
  package var assets: Assets { evaluator.sceneContext.assets }
  package var canvas: Canvas { evaluator.sceneContext.canvas }
  package var pixelWidth: Int { canvas.pixelWidth }
  package var pixelHeight: Int { canvas.pixelHeight }
  package var frameRate: Fraction { canvas.frameRate }
  package var inputPaths: [String] { scene.inputPaths }
  package var loadedPaths: [String] { assets.loadedPaths }

  package func picture(at time: Fraction, marksViews: Bool) throws -> Picture {
    do { return picture(of: try marksViews ? evaluator.markedTree(at: time) : evaluator.paint(at: time).tree) } catch {
      throw Diagnostic(error)
    }
  }

  /// `tree` is in points.
  func picture(of tree: RenderNode) -> Picture {
    let root = tree.transformed(by: .scale(x: canvas.scale, y: canvas.scale))
    return Picture(width: pixelWidth, height: pixelHeight, background: canvas.background, root: root)
  }

  package func validateFrame(at time: Fraction) throws {
    do { try evaluator.validateFrame(at: time) } catch { throw Diagnostic(error) }
  }

  package func prefetch(at time: Fraction) {
    // An error is reported by whoever renders that frame.
    if assets.images.defersPictures { _ = try? evaluator.paint(at: time, pictureAccess: .prefetch) }
  }

  package func takeWarnings() -> [Diagnostic] { evaluator.sceneContext.takeWarnings() }
}

extension Diagnostic {
  package init(_ error: any Error) {
    self =
      (error as? TimedError)?.diagnostic ?? error as? Diagnostic
      ?? Diagnostic(rule: "internal-error", "\(error)", hint: nil)
  }
}
