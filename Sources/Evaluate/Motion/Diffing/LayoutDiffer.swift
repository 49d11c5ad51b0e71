import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

/// Compares the layouts before and after one event, and sets in motion what differs.
final class LayoutDiffer {
  /// What the walk carries down the two trees.
  struct Context {
    var animation: Animation
    /// Whether that is an `animation` modifier's, not the event's.
    var isOverridden: Bool = false
    /// The origins of the enclosing geometry group.
    var groupBefore: LayoutRects = .zero
    var groupAfter: LayoutRects = .zero
    /// For the children of one container that come or go without a transition of their own.
    var sharedTransition: Traits.TransitionSpec?
    /// The detours of the ghost that is coming back, if one is.
    var matchOffsets: [Digest: LayoutRects] = [:]
  }

  /// Springs end this near their target, in points.
  private static let frameTolerance: Double = 5e-4

  let time: Double
  let sceneContext: SceneContext
  let evaluation: Evaluation
  var animations: ActiveAnimations
  var matching: Matching = Matching()
  /// The views that come anew, whose readings have no past.
  var newcomers: Set<Digest> = []
  /// The plan and the layout that the event finds.
  let settled: ActiveAnimations
  let before: PlacedView
  private let animatedValues: AnimatedValueRecorder
  private var animationsByView: [Digest: Animation] = [:]
  private var geometries: [Digest: Geometry]?

  static func animations(after index: Int, from previous: ActiveAnimations, layouts: LayoutStore) throws
    -> ActiveAnimations
  {
    let event = layouts.sceneContext.scene.schedule.events[index]
    return try TimedFault.catching(at: event.time) {
      let differ = try LayoutDiffer(previous, at: event.time, eventCount: index, layouts: layouts)
      differ.animatedValues.isAfter = true
      let after = try layouts.layout(afterEventCount: index + 1, differ.evaluation)
      try differ.compare(differ.before, after, Context(animation: event.animation))
      differ.forgetNewcomers()
      try differ.animateMatches(in: after)
      differ.animateValues(otherwise: event.animation)
      guard differ.animations.mostChangesInFlight > Limit.changesInFlight.most else { return differ.animations }
      throw Limit.changesInFlight.passed(
        by: "one value", hint: "use a spring or a shorter animation, or drive the motion from `time` or keyframes",
        at: layouts.sceneContext.scene.schedule.scheduledItems.first { $0.time == event.time }?.span)
    }
  }

  private init(_ previous: ActiveAnimations, at moment: Fraction, eventCount: Int, layouts: LayoutStore) throws {
    time = moment.value
    sceneContext = layouts.sceneContext
    animations = previous
    animations.dropSettled(at: time)
    settled = animations
    animatedValues = AnimatedValueRecorder(animations, at: time)
    evaluation = layouts.evaluation(at: moment, animatedValues: animatedValues)
    before = try layouts.layout(afterEventCount: eventCount, evaluation)
  }

  func compare(_ old: PlacedView, _ new: PlacedView, _ outer: Context) throws {
    var context = outer
    if case .animation(let animation, let trigger) = new.node.use.role,
      case .animation(_, let previous) = old.node.use.role,
      trigger == .none || trigger != previous
    {
      context.animation = animation
      context.isOverridden = true
    }
    if context.isOverridden { animationsByView[new.node.use.scope.view] = context.animation }

    let oldRects = context.matchOffsets.isEmpty ? old.rects : old.rects + (context.matchOffsets[old.node.id] ?? .zero)
    move(
      new.node.id, by: (oldRects - context.groupBefore) - (new.rects - context.groupAfter), with: context.animation)
    try compareArguments(old.node, new.node, with: context.animation)
    if old.appearance?.digest != new.appearance?.digest {
      crossFade(old, to: new, with: context.animation)
    }
    if new.node.use.isGeometryGroup {
      context.groupBefore = oldRects.origin
      context.groupAfter = new.rects.origin
    }
    try compareChildren(old, new, context)
  }

  func move(_ id: Digest, by jump: LayoutRects, with animation: Animation) {
    guard jump.isSignificant, !animation.isInstant else { return }
    animations.views[id, default: ViewMotion()].rects.add(
      jump.vector, with: animation, at: time, tolerance: Self.frameTolerance)
  }

  private func compareArguments(_ old: ViewNode, _ new: ViewNode, with animation: Animation) throws {
    guard let template = new.use.template else { return }
    for (place, term) in template.arguments.enumerated()
    where term.dependencies.contains(.state) && template.parameters[place].stage == .paint {
      var first = old.use.arguments.values[place]
      var second = new.use.arguments.values[place]
      if new.use.lateArguments.contains(place) {
        // Both are read with the geometry that shows now: a change of geometry alone starts nothing.
        if term.dependencies.contains(.geometry), let geometry = try geometry(of: old.id) {
          evaluation.geometry = geometry
        }
        animatedValues.isAfter = false
        first = try term.value(in: old.use.scope, evaluation)
        animatedValues.isAfter = true
        second = try term.value(in: new.use.scope, evaluation)
      }
      guard first != second else { continue }
      guard first.hasShape(of: second) else {
        animations.views[new.id]?.arguments[place] = nil
        continue
      }
      let jump = zip(first.vector, second.vector).map(-)
      guard jump.contains(where: { $0 != 0 }), !animation.isInstant else { continue }
      animations.views[new.id, default: ViewMotion()].arguments[place, default: Residual()]
        .add(jump, with: animation, at: time, tolerance: Animation.unitTolerance)
    }
  }

  private func geometry(of id: Digest) throws -> Geometry? {
    if geometries == nil { geometries = try snapshot(before, of: settled).geometries }
    return geometries?[id]
  }

  func snapshot(_ root: PlacedView, of animations: ActiveAnimations) throws -> GeometrySnapshot {
    let probe = Evaluation(like: evaluation)
    probe.animatedValues = AnimatedValueReader(animations, at: time)
    let presenter = Presenter(animations: animations, sceneContext: sceneContext, evaluation: probe)
    presenter.snapshot = GeometrySnapshot()
    _ = try presenter.present(root: root)
    return presenter.snapshot ?? GeometrySnapshot()
  }

  private func crossFade(_ old: PlacedView, to new: PlacedView, with animation: Animation) {
    guard !animation.isInstant else {
      animations.views[new.node.id]?.crossFade = nil
      return
    }
    var fade =
      animations.views[new.node.id]?.crossFade
      ?? CrossFade(anchor: Self.stillestAnchor(old.rects.exact, new.rects.exact))
    // The content that was arriving leaves from the weight it has reached, while the earlier ones carry on fading.
    var weight = Residual()
    let reached = 1 - fade.leaving.reduce(0) { $0 + ($1.weight.value(at: time).first ?? 0) }
    weight.add([reached], with: animation, at: time, tolerance: 1e-3)
    fade.leaving.append((old, weight))
    animations.views[new.node.id, default: ViewMotion()].crossFade = fade
  }

  /// The edge or middle that moves least, so that text which stays put does not slide while it fades.
  private static func stillestAnchor(_ old: Rect, _ new: Rect) -> Point {
    func share(on axis: Axis) -> Double {
      let move = new.origin[axis] - old.origin[axis]
      let growth = new.size[axis] - old.size[axis]
      return [0.5, 0, 1].min { abs(move + $0 * growth) < abs(move + $1 * growth) } ?? 0.5
    }
    return Point(x: share(on: .horizontal), y: share(on: .vertical))
  }

  private func forgetNewcomers() {
    guard !newcomers.isEmpty else { return }
    animations.triggers = animations.triggers.filter { !newcomers.contains($0.key.view) }
    animations.values = animations.values.filter { !newcomers.contains($0.key.view) }
  }

  private func animateValues(otherwise animation: Animation) {
    for (key, jump) in animatedValues.jumps {
      animations.values[key, default: Residual()].add(
        [jump], with: animationsByView[key.view] ?? animation, at: time, tolerance: 5e-4)
    }
    for key in animatedValues.fired { animations.triggers[key] = time }
  }
}
