import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene
import Synchronization

/// Builds and lays out the view tree for a state, and keeps the last few that the clock played no part in.
final class LayoutStore: Sendable {
  private static let capacity: Int = 4

  let setting: Setting
  private let duration: Double
  private let isCaching: Bool
  private let recent: Mutex<[(eventCount: Int, root: PlacedView)]> = Mutex([])

  init(_ setting: Setting, duration: Double, isCaching: Bool) {
    (self.setting, self.duration, self.isCaching) = (setting, duration, isCaching)
  }

  func evaluation(at time: Fraction, flight: any Flight) -> Evaluation {
    let evaluation = Evaluation()
    (evaluation.state, evaluation.sceneDuration, evaluation.flight) = (setting.scene.schedule.state, duration, flight)
    (evaluation.time, evaluation.frame) = (time.value, setting.canvas.frameRate.frame(at: time))
    return evaluation
  }

  func layout(afterEventCount count: Int, _ evaluation: Evaluation) throws -> PlacedView {
    if let known = recent.withLock({ $0.first { $0.eventCount == count } }) { return known.root }
    let builder = TreeBuilder(evaluation)
    let root = try PlacedView(
      builder.root(of: setting, afterEventCount: count), in: Rect(origin: .zero, size: setting.canvas.size),
      surroundings: PlacedView.Surroundings(scale: setting.canvas.scale, isSteady: true))
    if isCaching, !builder.hasReadClock { recent.withLock { $0 = $0.suffix(Self.capacity - 1) + [(count, root)] } }
    return root
  }
}
