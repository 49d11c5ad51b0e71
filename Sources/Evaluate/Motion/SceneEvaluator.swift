import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// A scene that can be shown at any time, in any order and from any thread. It throws `TimedFault`s.
package final class SceneEvaluator: Sendable {
  /// How long the last picture is held after the last animation, when the scene gives no duration.
  private static let hold: Double = 0.5

  package let sceneContext: SceneContext
  package let duration: Fraction
  package let isCaching: Bool
  let layouts: LayoutStore
  let animationStore: AnimationStore
  private let culling: CullingCache = CullingCache()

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

  /// In points.
  package func renderTree(at time: Fraction, marksViews: Bool = false) throws -> RenderNode {
    try present(at: time, marksViews: marksViews, decodesClips: true).tree
  }

  /// Throws what `renderTree` would, except for the faults of decoding a clip.
  package func validateFrame(at time: Fraction) throws { _ = try present(at: time) }

  package func inspect(at time: Fraction) throws -> [InspectedView] {
    let inspector = Inspector()
    _ = try present(at: time, inspector: inspector)
    return inspector.roots
  }

  func present(at time: Fraction, inspector: Inspector? = nil, marksViews: Bool = false, decodesClips: Bool = false)
    throws -> (tree: RenderNode, root: PlacedView, presenter: Presenter)
  {
    let count = sceneContext.scene.schedule.eventCount(at: time)
    let presenter = try presenter(at: time)
    presenter.inspector = inspector
    presenter.marksViews = marksViews
    presenter.decodesClips = decodesClips
    presenter.culling = inspector == nil && !marksViews ? culling : nil
    return try TimedFault.catching(at: time) {
      let root = try layouts.layout(afterEventCount: count, presenter.evaluation)
      return (try presenter.present(root: root), root, presenter)
    }
  }

  func presenter(at time: Fraction) throws -> Presenter {
    let animations = try animationStore.animations(afterEventCount: sceneContext.scene.schedule.eventCount(at: time))
    let evaluation = layouts.evaluation(at: time, animatedValues: AnimatedValueReader(animations, at: time.value))
    return Presenter(animations: animations, sceneContext: sceneContext, evaluation: evaluation)
  }

  /// Whatever moves after the last event is in flight at that event, so one look then finds the end.
  private static func naturalDuration(of sceneContext: SceneContext) throws -> Fraction {
    let schedule = sceneContext.scene.schedule
    let lastEvent = schedule.events.last?.time ?? .zero
    let guess = max(schedule.slidesEnd ?? .zero, Fraction(approximating: lastEvent.value + hold))
    let trial = SceneEvaluator(sceneContext, duration: guess, isCaching: true)
    let presenter = try trial.present(at: lastEvent).presenter
    let end = max(presenter.animations.end, presenter.evaluation.motionEnd, schedule.lastChange?.value ?? -.infinity)
    // Music under slides or a clip is there for them, however long it is.
    let (clips, tracks) = try trial.endsOfMedia(at: lastEvent)
    let media = Fraction(approximating: clips ?? (schedule.slidesEnd == nil ? tracks : nil) ?? 0)
    let stated = max(schedule.slidesEnd ?? .zero, schedule.captionsEnd, media)
    return max(stated, end.isFinite ? Fraction(approximating: end + hold) : .zero)
  }
}
