import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookPaint
import FlipbookRenderTree
import FlipbookResolve
import FlipbookScene

/// A scene that can be shown at any time, in any order and from any thread. It throws `TimedError`s.
package final class SceneEvaluator: Sendable {
  private struct StillKey: Hashable {
    let eventCount: Int
    let pictureAccess: PictureAccess
  }

  /// How long the last picture is held after the last animation, when the scene gives no duration.
  private static let hold: Double = 0.5

  package let sceneContext: SceneContext
  package let duration: Fraction
  package let isCaching: Bool
  let layouts: LayoutStore
  let animationStore: AnimationStore
  private let culling: CullingCache = CullingCache()
  private let stills: LRUCache<StillKey, (time: Fraction, reads: ClockReads, frame: PaintedFrame)> = LRUCache(
    budget: 2 + LayoutStore.cores)

  package convenience init(_ scene: Scene, isCaching: Bool = true) throws {
    let sceneContext = SceneContext(scene)
    self.init(
      sceneContext, duration: try scene.canvas.duration ?? Self.naturalDuration(of: sceneContext), isCaching: isCaching)
  }

  private init(_ sceneContext: SceneContext, duration: Fraction, isCaching: Bool) {
    self.sceneContext = sceneContext
    self.duration = duration
    self.isCaching = isCaching
    // A scene of one frame still has a length that expressions can divide by.
    let length = max(duration, sceneContext.canvas.frameRate.time(ofFrame: 1))
    layouts = LayoutStore(sceneContext, duration: length.value, isCaching: isCaching)
    animationStore = AnimationStore(layouts)
  }

  /// How many views have been built or found absent so far, by which tests hold growth without a clock.
  package var viewsBuilt: Int { sceneContext.viewsBuilt.load(ordering: .relaxed) }

  /// Returns every view as it shows at `time`. With `culls`, it leaves out those of long lists that cannot be seen.
  package func resolve(at time: Fraction, culls: Bool = false) throws -> ResolvedFrame {
    let (layout, evaluation, animations) = try layout(at: time)
    let resolver = Resolver(sceneContext, evaluation, animations: animations, culling: culls ? culling : nil)
    return try TimedError.catching(at: time) { try resolver.frame(of: layout) }
  }

  /// Returns what to draw. A frame that can be shown to equal a recent one is neither laid out nor painted again.
  package func paint(at time: Fraction, pictureAccess: PictureAccess = .decode) throws -> PaintedFrame {
    let count = sceneContext.scene.schedule.eventCount(at: time)
    let (evaluation, active) = try motion(at: time)
    var animations = active
    if isCaching, animations.haveSettled(at: time.value) {
      animations.dropSettled(at: time.value)
      let key = StillKey(eventCount: count, pictureAccess: pictureAccess)
      if let still = stills[key], still.time <= time, still.reads.hold(in: evaluation) { return still.frame }
      evaluation.clockReads = ClockReads()
    }
    let frame = try TimedError.catching(at: time) {
      let layout = try layouts.layout(afterEventCount: count, evaluation)
      let resolver = Resolver(sceneContext, evaluation, animations: animations, culling: culling)
      let painter = FramePainter(sceneContext, evaluation, pictureAccess: pictureAccess)
      resolver.paintEarly = painter.paint
      return try painter.paintedFrame(resolver.frame(of: layout).root)
    }
    if let reads = evaluation.clockReads {
      stills.keep((time, reads, frame), for: StillKey(eventCount: count, pictureAccess: pictureAccess))
    }
    return frame
  }

  /// Returns the tree of all views, each marked, in points.
  package func markedTree(at time: Fraction) throws -> RenderNode {
    let frame = try resolve(at: time)
    let painter = FramePainter(sceneContext, frame.evaluation, marksViews: true)
    return try TimedError.catching(at: time) { try painter.paint(frame.root) }
  }

  /// Throws what `paint` would, except for the errors of decoding a clip.
  @discardableResult package func validateFrame(at time: Fraction) throws -> ResolvedFrame {
    let frame = try resolve(at: time, culls: true)
    let painter = FramePainter(sceneContext, frame.evaluation, pictureAccess: .verify)
    _ = try TimedError.catching(at: time) { try painter.paint(frame.root) }
    return frame
  }

  /// Returns the layout that the views are heading for at `time`, and what is in flight.
  func layout(at time: Fraction) throws -> (root: PlacedView, evaluation: Evaluation, animations: ActiveAnimations) {
    let (evaluation, animations) = try motion(at: time)
    let count = sceneContext.scene.schedule.eventCount(at: time)
    let root = try TimedError.catching(at: time) { try layouts.layout(afterEventCount: count, evaluation) }
    return (root, evaluation, animations)
  }

  func motion(at time: Fraction) throws -> (evaluation: Evaluation, animations: ActiveAnimations) {
    let animations = try animationStore.animations(afterEventCount: sceneContext.scene.schedule.eventCount(at: time))
    return (layouts.evaluation(at: time, animatedValues: AnimatedValueReader(animations, at: time.value)), animations)
  }

  /// Whatever moves after the last event is in flight at that event, so one look then finds the end.
  private static func naturalDuration(of sceneContext: SceneContext) throws -> Fraction {
    let schedule = sceneContext.scene.schedule
    let lastEvent = schedule.events.last?.time ?? .zero
    let guess = max(schedule.slidesEnd ?? .zero, Fraction(approximating: lastEvent.value + hold))
    let trial = SceneEvaluator(sceneContext, duration: guess, isCaching: true)
    let frame = try trial.validateFrame(at: lastEvent)
    let end = max(frame.animations.end, frame.evaluation.motionEnd, schedule.lastChange?.value ?? -.infinity)
    // Music under slides or a clip is there for them, however long it is.
    let (clips, tracks) = try trial.endsOfMedia(at: lastEvent)
    let media = Fraction(approximating: clips ?? (schedule.slidesEnd == nil ? tracks : nil) ?? 0)
    let stated = max(schedule.slidesEnd ?? .zero, schedule.captionsEnd, media)
    return max(stated, end.isFinite ? Fraction(approximating: end + hold) : .zero)
  }
}
