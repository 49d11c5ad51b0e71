import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

/// Compares the layouts before and after one event, and sets in motion what differs.
final class Planner {
  /// What the walk carries down the two trees.
  struct Context {
    var animation: Animation
    /// Whether that is an `animation` modifier's, not the event's.
    var isOverridden: Bool = false
    /// The origins of the enclosing geometry group.
    var groupBefore: Frames = .zero
    var groupAfter: Frames = .zero
    /// For the children of one container that come or go without a transition of their own.
    var sharedPassage: Traits.Passage?
    /// The detours of the ghost that is coming back, if one is.
    var detours: [Digest: Frames] = [:]
  }

  /// Springs end this near their target, in points.
  private static let frameTolerance: Double = 5e-4

  let time: Double
  let setting: Setting
  let evaluation: Evaluation
  var plan: Plan
  var matching: Matching = Matching()
  /// The views that come anew, whose readings have no past.
  var newcomers: Set<Digest> = []
  /// The plan and the layout that the event finds.
  let settled: Plan
  let before: PlacedView
  private let flight: EventFlight
  private var animationsByView: [Digest: Animation] = [:]
  private var geometries: [Digest: Geometry]?

  static func plan(after index: Int, from previous: Plan, layouts: LayoutStore) throws -> Plan {
    let event = layouts.setting.scene.schedule.events[index]
    return try TimedFault.catching(at: event.time) {
      let planner = try Planner(previous, at: event.time, eventCount: index, layouts: layouts)
      planner.flight.isAfter = true
      let after = try layouts.layout(afterEventCount: index + 1, planner.evaluation)
      try planner.compare(planner.before, after, Context(animation: event.animation))
      planner.forgetNewcomers()
      try planner.animateMatches(in: after)
      planner.animateReadings(otherwise: event.animation)
      guard planner.plan.mostChangesInFlight > Limit.changesInFlight.most else { return planner.plan }
      throw Limit.changesInFlight.passed(
        by: "one value", hint: "use a spring or a shorter animation, or drive the motion from `time` or keyframes",
        at: layouts.setting.scene.schedule.appointments.first { $0.time == event.time }?.span)
    }
  }

  private init(_ previous: Plan, at moment: Fraction, eventCount: Int, layouts: LayoutStore) throws {
    (time, setting, plan) = (moment.value, layouts.setting, previous)
    plan.dropSettled(at: time)
    settled = plan
    flight = EventFlight(plan, at: time)
    evaluation = layouts.evaluation(at: moment, flight: flight)
    before = try layouts.layout(afterEventCount: eventCount, evaluation)
  }

  func compare(_ old: PlacedView, _ new: PlacedView, _ outer: Context) throws {
    var context = outer
    if case .animation(let animation, let trigger) = new.node.use.role,
      case .animation(_, let previous) = old.node.use.role,
      trigger == .none || trigger != previous
    {
      (context.animation, context.isOverridden) = (animation, true)
    }
    if context.isOverridden { animationsByView[new.node.use.scope.view] = context.animation }

    let oldFrames = context.detours.isEmpty ? old.frames : old.frames + (context.detours[old.node.id] ?? .zero)
    move(
      new.node.id, by: (oldFrames - context.groupBefore) - (new.frames - context.groupAfter), with: context.animation)
    try compareArguments(old.node, new.node, with: context.animation)
    if old.appearance?.digest != new.appearance?.digest {
      crossFade(old, to: new, with: context.animation)
    }
    if new.node.use.isGeometryGroup {
      (context.groupBefore, context.groupAfter) = (oldFrames.origin, new.frames.origin)
    }
    try compareChildren(old, new, context)
  }

  func move(_ id: Digest, by jump: Frames, with animation: Animation) {
    guard jump.isSignificant, !animation.isInstant else { return }
    plan.views[id, default: ViewMotion()].frames.add(
      jump.vector, with: animation, at: time, tolerance: Self.frameTolerance)
  }

  private func compareArguments(_ old: ViewNode, _ new: ViewNode, with animation: Animation) throws {
    guard let template = new.use.template else { return }
    for (place, term) in template.arguments.enumerated()
    where term.dependencies.contains(.state) && template.parameters[place].stage == .paint {
      var (first, second) = (old.use.arguments.values[place], new.use.arguments.values[place])
      if new.use.lateArguments.contains(place) {
        // Both are read with the geometry that shows now: a change of geometry alone starts nothing.
        if term.dependencies.contains(.geometry), let geometry = try geometry(of: old.id) {
          evaluation.geometry = geometry
        }
        flight.isAfter = false
        first = try term.value(in: old.use.scope, evaluation)
        flight.isAfter = true
        second = try term.value(in: new.use.scope, evaluation)
      }
      guard first != second else { continue }
      guard first.hasShape(of: second) else {
        plan.views[new.id]?.arguments[place] = nil
        continue
      }
      let jump = zip(first.vector, second.vector).map(-)
      guard jump.contains(where: { $0 != 0 }), !animation.isInstant else { continue }
      plan.views[new.id, default: ViewMotion()].arguments[place, default: Residual()]
        .add(jump, with: animation, at: time, tolerance: Animation.unitTolerance)
    }
  }

  private func geometry(of id: Digest) throws -> Geometry? {
    if geometries == nil { geometries = try survey(before, of: settled).geometries }
    return geometries?[id]
  }

  func survey(_ root: PlacedView, of plan: Plan) throws -> Survey {
    let probe = Evaluation(like: evaluation)
    probe.flight = PlanFlight(plan, at: time)
    let presenter = Presenter(plan: plan, setting: setting, evaluation: probe)
    presenter.survey = Survey()
    _ = try presenter.present(root: root)
    return presenter.survey ?? Survey()
  }

  private func crossFade(_ old: PlacedView, to new: PlacedView, with animation: Animation) {
    guard !animation.isInstant else {
      plan.views[new.node.id]?.crossFade = nil
      return
    }
    var fade =
      plan.views[new.node.id]?.crossFade ?? CrossFade(anchor: Self.stillestAnchor(old.frames.exact, new.frames.exact))
    // The content that was arriving leaves from the weight it has reached, while the earlier ones carry on fading.
    var weight = Residual()
    let reached = 1 - fade.leaving.reduce(0) { $0 + ($1.weight.value(at: time).first ?? 0) }
    weight.add([reached], with: animation, at: time, tolerance: 1e-3)
    fade.leaving.append((old, weight))
    plan.views[new.node.id, default: ViewMotion()].crossFade = fade
  }

  /// The edge or middle that moves least, so that text which stays put does not slide while it fades.
  private static func stillestAnchor(_ old: Rect, _ new: Rect) -> Point {
    func share(on axis: Axis) -> Double {
      let (move, growth) = (new.origin[axis] - old.origin[axis], new.size[axis] - old.size[axis])
      return [0.5, 0, 1].min { abs(move + $0 * growth) < abs(move + $1 * growth) } ?? 0.5
    }
    return Point(x: share(on: .horizontal), y: share(on: .vertical))
  }

  private func forgetNewcomers() {
    guard !newcomers.isEmpty else { return }
    plan.triggers = plan.triggers.filter { !newcomers.contains($0.key.view) }
    plan.readings = plan.readings.filter { !newcomers.contains($0.key.view) }
  }

  private func animateReadings(otherwise animation: Animation) {
    for (reading, jump) in flight.jumps {
      plan.readings[reading, default: Residual()].add(
        [jump], with: animationsByView[reading.view] ?? animation, at: time, tolerance: 5e-4)
    }
    for reading in flight.fired { plan.triggers[reading] = time }
  }
}
