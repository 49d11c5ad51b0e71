import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookPlatform
import FlipbookScene

/// Builds and lays out the view tree for a state, and keeps the last few that the clock played no part in.
final class LayoutStore: Sendable {
  static let cores: Int = Machine.coreCount

  let sceneContext: SceneContext
  private let duration: Double
  let isCaching: Bool
  /// By the count of events. Each core may be at work on another part of the scene.
  private let recent: LRUCache<Int, PlacedView> = LRUCache(budget: 2 + LayoutStore.cores)

  init(_ sceneContext: SceneContext, duration: Double, isCaching: Bool) {
    self.sceneContext = sceneContext
    self.duration = duration
    self.isCaching = isCaching
  }

  func evaluation(at time: Fraction, animatedValues: (any AnimatedValueSource)?) -> Evaluation {
    let evaluation = Evaluation()
    evaluation.state = sceneContext.scene.schedule.state
    evaluation.sceneDuration = duration
    evaluation.animatedValues = animatedValues
    evaluation.time = time.value
    evaluation.frame = sceneContext.canvas.frameRate.frame(at: time)
    return evaluation
  }

  func layout(afterEventCount count: Int, _ evaluation: Evaluation) throws -> PlacedView {
    if let known = recent[count] { return known }
    let builder = TreeBuilder(evaluation)
    let root = try builder.layOut {
      try PlacedView(root: $0.root(of: sceneContext, afterEventCount: count), on: sceneContext.canvas)
    }
    if isCaching, !builder.hasReadClock { recent.keep(root, for: count) }
    return root
  }
}
