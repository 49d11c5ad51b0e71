import FlipbookCore
import FlipbookMotion
import FlipbookMovie
import FlipbookPlatform
import FlipbookRenderTree
import FlipbookScene

/// A scene, watched once from start to end.
final class Footage {
  let movie: Movie
  let camera: Camera
  /// The frames that were looked at.
  let frames: [Int]
  /// One for each leaf, in order of first appearance.
  private(set) var tracks: [Track] = []
  /// The frames in which each of the author's shader effects runs.
  private(set) var effectFrames: [SourceSpan: [Int]] = [:]
  private(set) var flashes: FlashMeter
  /// What stopped a frame from being drawn.
  private(set) var fault: Diagnostic?
  private var trackIndices: [Digest: Int] = [:]
  private var stills: [Int: Still] = [:]

  fileprivate init(_ movie: Movie) throws {
    try requireSupportedProcessor()
    (self.movie, camera, frames) = (movie, Camera(), try movie.framesToExamine())
    flashes = FlashMeter(canvas: movie.scene.canvas.size, frameRate: movie.frameRate.value)
    var heaviest: (frames: [Int], layers: Int) = ([], 1)
    for (sample, frame) in frames.enumerated() {
      let take = try movie.performance.take(at: movie.frameRate.time(ofFrame: frame))
      let still = still(of: take)
      follow(take.leaves, in: still, sample: sample)
      if still.layerCount > heaviest.layers { heaviest = ([], still.layerCount) }
      if still.layerCount == heaviest.layers { heaviest.frames.append(frame) }
      let tree = still.effects.isEmpty ? still.tree : still.tree.withParticlesFaded
      guard let thumbnail = try draw(tree, of: still, flashes.framing, frame: frame) else { return }
      flashes.add(thumbnail, frame: frame)
    }
    // The composer's limits are on pixels, so only a frame at full size can reach them.
    for frame in heaviest.frames.spread(atMost: 2) where fault == nil {
      let still = try still(at: frame)
      _ = try draw(still.tree, of: still, Camera.Framing(bounds, scale: canvas.scale), frame: frame)
    }
  }

  var canvas: Canvas { movie.scene.canvas }
  var bounds: Rect { Rect(origin: .zero, size: canvas.size) }
  /// Sizes count from this, so that a scene is judged alike at any scale and either way up.
  var shortSide: Double { min(canvas.size.width, canvas.size.height) }
  var isComplete: Bool { frames.count == movie.frameCount }
  var texts: [Track] { tracks.filter(\.isText) }

  func time(of frame: Int) -> String { movie.frameRate.time(ofFrame: frame).value.roughSeconds }

  func still(at frame: Int) throws -> Still {
    if let known = stills[frame] { return known }
    if stills.count >= 32 { stills = [:] }
    let made = still(of: try movie.performance.take(at: movie.frameRate.time(ofFrame: frame)))
    stills[frame] = made
    return made
  }

  /// Large and faint, as a watermark is. Nobody has to read it.
  func isOrnament(_ spot: Spot) -> Bool { spot.density <= 0.25 && spot.fontSize >= shortSide / 6 }

  private func still(of take: Take) -> Still {
    Still(take.tree, leaves: Set(take.leaves.map(\.view.node.id)), canvas: canvas.size)
  }

  private func follow(_ leaves: [Take.Leaf], in still: Still, sample: Int) {
    for leaf in leaves {
      let id = leaf.view.node.id
      if trackIndices[id] == nil {
        trackIndices[id] = tracks.count
        tracks.append(Track(leaf, frameRate: movie.frameRate.value, frameCount: movie.frameCount))
      }
      if let index = trackIndices[id] { tracks[index].add(leaf, at: still.spots[id], sample, frame: frames[sample]) }
    }
    for span in Set(still.effects.compactMap(\.mark?.span)) where !span.isBuiltIn {
      effectFrames[span, default: []].append(frames[sample])
    }
  }

  /// `nil` once there is a fault.
  private func draw(_ tree: RenderNode, of still: Still, _ framing: Camera.Framing, frame: Int) throws -> Frame? {
    do {
      return try camera.shoot(tree, framing, on: canvas.background.over(.black))
    } catch var found as Diagnostic {
      var tried: Set<SourceSpan?> = []
      // Inner effects come later, and one that fails takes those around it along.
      let culprit = still.effects.reversed().filter { tried.insert($0.span).inserted }.prefix(16).first {
        (try? camera.shoot(.perspective($0.map, $0.node), framing, on: .clear)) == nil
      }
      if found.rule == DrawingFault.endlessLoop.declaration.name, let loop = found.span {
        found.hint = "check that the loop at \(loop.file.path):\(loop.line) ends for the arguments that are passed here"
      }
      found.span = culprit?.span ?? (found.span?.isBuiltIn == false ? found.span : movie.scene.body.span)
      fault = TimedFault(fault: found, time: movie.frameRate.time(ofFrame: frame)).diagnostic
      return nil
    }
  }
}

/// The footage of a scene that lays out.
struct FootageAnalysis: Analysis {
  let footage: Footage?

  init(of subject: Subject) throws { footage = try subject.movie.map(Footage.init) }
}
