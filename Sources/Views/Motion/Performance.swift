import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// A scene that can be shown at any time, in any order and from any thread. It throws `TimedFault`s.
package final class Performance: Sendable {
  /// How long the last picture is held after the last animation, when the scene gives no duration.
  private static let hold: Double = 0.5

  package let setting: Setting
  package let duration: Fraction
  package let isCaching: Bool
  let layouts: LayoutStore
  let plans: PlanStore

  package convenience init(_ scene: Scene, isCaching: Bool = true) throws {
    let setting = Setting(scene)
    self.init(setting, duration: try scene.canvas.duration ?? Self.naturalDuration(of: setting), isCaching: isCaching)
  }

  private init(_ setting: Setting, duration: Fraction, isCaching: Bool) {
    (self.setting, self.duration, self.isCaching) = (setting, duration, isCaching)
    // A scene of one frame still has a length that expressions can divide by.
    let length = max(duration, setting.canvas.frameRate.time(ofFrame: 1))
    layouts = LayoutStore(setting, duration: length.value, isCaching: isCaching)
    plans = PlanStore(layouts)
  }

  /// In points.
  package func renderTree(at time: Fraction, marksViews: Bool = false) throws -> RenderNode {
    try present(at: time, marksViews: marksViews, decodesClips: true).tree
  }

  /// Throws what `renderTree` would, except for the faults of decoding a clip.
  package func rehearse(at time: Fraction) throws { _ = try present(at: time) }

  package func inspect(at time: Fraction) throws -> [InspectedView] {
    let inspector = Inspector()
    _ = try present(at: time, inspector: inspector)
    return inspector.roots
  }

  func present(at time: Fraction, inspector: Inspector? = nil, marksViews: Bool = false, decodesClips: Bool = false)
    throws -> (tree: RenderNode, presenter: Presenter)
  {
    let (count, presenter) = (setting.scene.schedule.eventCount(at: time), try presenter(at: time))
    (presenter.inspector, presenter.marksViews, presenter.decodesClips) = (inspector, marksViews, decodesClips)
    return try TimedFault.catching(at: time) {
      (try presenter.present(root: layouts.layout(afterEventCount: count, presenter.evaluation)), presenter)
    }
  }

  func presenter(at time: Fraction) throws -> Presenter {
    let plan = try plans.plan(afterEventCount: setting.scene.schedule.eventCount(at: time))
    let evaluation = layouts.evaluation(at: time, flight: PlanFlight(plan, at: time.value))
    return Presenter(plan: plan, setting: setting, evaluation: evaluation)
  }

  /// Whatever moves after the last event is in flight at that event, so one look then finds the end.
  private static func naturalDuration(of setting: Setting) throws -> Fraction {
    let schedule = setting.scene.schedule
    let lastEvent = schedule.events.last?.time ?? .zero
    let guess = max(schedule.slidesEnd ?? .zero, Fraction(approximating: lastEvent.value + hold))
    let trial = Performance(setting, duration: guess, isCaching: true)
    let presenter = try trial.present(at: lastEvent).presenter
    let end = max(presenter.plan.end, presenter.evaluation.motionEnd, schedule.lastChange?.value ?? -.infinity)
    // Music under slides or a clip is there for them, however long it is.
    let (clips, tracks) = try trial.endsOfMedia(at: lastEvent)
    let media = Fraction(approximating: clips ?? (schedule.slidesEnd == nil ? tracks : nil) ?? 0)
    let stated = max(schedule.slidesEnd ?? .zero, schedule.captionsEnd, media)
    return max(stated, end.isFinite ? Fraction(approximating: end + hold) : .zero)
  }
}
