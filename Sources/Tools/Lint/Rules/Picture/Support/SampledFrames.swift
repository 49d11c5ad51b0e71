import FlipbookCore
import FlipbookDriver
import FlipbookMotion
import FlipbookPlatform
import FlipbookRenderTree
import FlipbookResolve
import FlipbookScene

/// A scene, watched once from start to end.
final class SampledFrames {
  let compiled: CompiledScene
  let regionRenderer: RegionRenderer
  /// The frames that were looked at.
  let frames: [Int]
  /// One for each leaf, in order of first appearance.
  private(set) var tracks: [LeafHistory] = []
  /// The frames in which each of the author's shader effects runs.
  private(set) var effectFrames: [SourceSpan: [Int]] = [:]
  private(set) var flashes: FlashMeter
  /// What stopped a frame from being drawn.
  private(set) var error: Diagnostic?
  private var trackIndices: [Digest: Int] = [:]
  private let stills: LRUCache<Int, FrameGeometry> = LRUCache(budget: 32)

  init(_ compiled: CompiledScene) throws {
    try requireSupportedProcessor()
    self.compiled = compiled
    regionRenderer = RegionRenderer()
    frames = try compiled.framesToExamine()
    flashes = FlashMeter(canvas: compiled.scene.canvas.size, frameRate: compiled.frameRate.value)
    var heaviest: (frames: [Int], layers: Int) = ([], 1)
    let framing = flashes.framing
    let ground = canvas.background.over(.black)
    try OrderedWork(forLinting: frames.indices).run { [frames] in
      let renderer = RegionRenderer()
      return { sample in
        let annotated = try AnnotatedFrame(of: compiled.evaluator, at: compiled.frameRate.time(ofFrame: frames[sample]))
        let still = FrameGeometry(annotated, canvas: compiled.canvas.size)
        return (annotated.leaves, still, try? renderer.shoot(still.steadyTree, framing, on: ground))
      }
    } consume: { sample, result in
      let (leaves, still, drawn) = result
      let frame = frames[sample]
      follow(leaves, in: still, sample: sample)
      if still.layerCount > heaviest.layers { heaviest = ([], still.layerCount) }
      if still.layerCount == heaviest.layers { heaviest.frames.append(frame) }
      // A frame that failed is drawn again, to find what is to blame.
      guard let thumbnail = try drawn ?? draw(still.steadyTree, of: still, framing, frame: frame) else {
        throw StopWork()
      }
      flashes.add(thumbnail, frame: frame)
    }
    // The composer's limits are on pixels, so only a frame at full size can reach them.
    for frame in heaviest.frames.spread(atMost: 2) where error == nil {
      let still = try still(at: frame)
      _ = try draw(still.tree, of: still, RegionRenderer.Framing(bounds, scale: canvas.scale), frame: frame)
    }
  }

  var canvas: Canvas { compiled.scene.canvas }
  var bounds: Rect { Rect(origin: .zero, size: canvas.size) }
  /// Sizes count from this, so that a scene is judged alike at any scale and either way up.
  var shortSide: Double { min(canvas.size.width, canvas.size.height) }
  var isComplete: Bool { frames.count == compiled.frameCount }
  var texts: [LeafHistory] { tracks.filter(\.isText) }

  func time(of frame: Int) -> String { compiled.frameRate.time(ofFrame: frame).value.roughSeconds }

  func still(at frame: Int) throws -> FrameGeometry {
    try stills.value(for: frame) {
      let annotated = try AnnotatedFrame(of: compiled.evaluator, at: compiled.frameRate.time(ofFrame: frame))
      return FrameGeometry(annotated, canvas: canvas.size)
    }
  }

  /// Large and faint, as a watermark is. Nobody has to read it.
  func isOrnament(_ placement: LeafPlacement) -> Bool {
    placement.density <= 0.25 && placement.fontSize >= shortSide / 6
  }

  private func follow(_ leaves: [AnnotatedFrame.Leaf], in still: FrameGeometry, sample: Int) {
    for leaf in leaves {
      let id = leaf.view.node.id
      if trackIndices[id] == nil {
        trackIndices[id] = tracks.count
        tracks.append(LeafHistory(leaf, frameRate: compiled.frameRate.value, frameCount: compiled.frameCount))
      }
      if let index = trackIndices[id] {
        tracks[index].add(leaf, at: still.placements[id], sample, frame: frames[sample])
      }
    }
    for span in Set(still.effects.compactMap(\.mark?.span)) where !span.isBuiltIn {
      effectFrames[span, default: []].append(frames[sample])
    }
  }

  /// `nil` once there is an error.
  private func draw(_ tree: RenderNode, of still: FrameGeometry, _ framing: RegionRenderer.Framing, frame: Int) throws
    -> Frame?
  {
    do {
      return try regionRenderer.shoot(tree, framing, on: canvas.background.over(.black))
    } catch var found as Diagnostic {
      var tried: Set<SourceSpan?> = []
      // Inner effects come later, and one that fails takes those around it along.
      let culprit = still.effects.reversed().filter { tried.insert($0.span).inserted }.prefix(16).first {
        (try? regionRenderer.shoot(.perspective($0.map, $0.node), framing, on: .clear)) == nil
      }
      if found.rule == DrawingError.endlessLoop.declaration.name, let loop = found.span {
        found.hint = "check that the loop at \(loop.file.path):\(loop.line) ends for the arguments that are passed here"
      }
      found.span = culprit?.span ?? (found.span?.isBuiltIn == false ? found.span : compiled.scene.body.span)
      error = TimedError(error: found, time: compiled.frameRate.time(ofFrame: frame)).diagnostic
      return nil
    }
  }
}

/// The frames of a scene that lays out.
struct SamplingAnalysis: Analysis {
  let sampled: SampledFrames?

  init(of subject: LintContext) throws { sampled = try subject.sampled ?? subject.compiled.map(SampledFrames.init) }
}
