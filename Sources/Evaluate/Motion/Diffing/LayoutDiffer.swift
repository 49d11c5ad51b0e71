import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookResolve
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
    /// Those of the removed view that is coming back, if one is.
    var matchOffsets: [Digest: LayoutRects] = [:]
  }

  /// Springs end this near their target, in points.
  private static let frameTolerance: Double = 5e-4

  let time: Double
  let sceneContext: SceneContext
  let evaluation: Evaluation
  var animations: ActiveAnimations
  var matching: Matching = Matching()
  /// The views that come anew, whose triggers and animated values have no past.
  var newcomers: Set<Digest> = []
  /// The layout and the motion that the event finds. They are left out where it touches only entries of lists.
  private(set) var before: (root: PlacedView, animations: ActiveAnimations)?
  private let index: Int
  private let event: Schedule.Event
  private let layouts: LayoutStore
  private let animatedValues: AnimatedValueRecorder
  private var animationsByView: [Digest: Animation] = [:]
  private var geometries: [Digest: Geometry]?

  /// Takes `animations` over, so that they are changed in place. They are handed back as its own.
  init(ofEvent index: Int, taking animations: inout ActiveAnimations, layouts: LayoutStore) {
    self.index = index
    self.layouts = layouts
    sceneContext = layouts.sceneContext
    event = sceneContext.scene.schedule.events[index]
    time = event.time.value
    animatedValues = AnimatedValueRecorder(animations, at: time)
    animatedValues.animatedEvent = event.setsState && !event.animation.isInstant ? index : nil
    evaluation = layouts.evaluation(at: event.time, animatedValues: animatedValues)
    self.animations = animations
    animations = ActiveAnimations()
  }

  func compareWholeScene() throws {
    animations.dropSettled(at: time)
    let old = try layouts.layout(afterEventCount: index, evaluation)
    before = (old, animations)
    animatedValues.isAfter = true
    let new = try layouts.layout(afterEventCount: index + 1, evaluation)
    try compare(old, new, Context(animation: event.animation))
    forgetNewcomers()
    try animateMatches(in: new)
    animateValues()
    try requireRoom(for: animations.mostChangesInFlight)
  }

  /// Does what `compareWholeScene` would. Returns false, having started nothing, if that needs the other views: to
  /// keep the order of views that are leaving, or to find a partner.
  func compareEntries(_ changes: [IncrementalLayout.Change]) throws -> Bool {
    var touched: [Digest] = []
    var needsOthers = false
    for change in changes {
      for view in change.old + change.new {
        view.walk {
          touched.append($0.node.id)
          if case .matched = $0.node.use.role { needsOthers = true }
        }
      }
      let shown = Set(change.new.filter { !$0.subview.traits.isHidden }.map(\.node.id))
      let leaving = change.ancestors.last.flatMap { animations.views[$0.node.id]?.removedViews } ?? []
      if leaving.contains(where: { !$0.isGone(at: time) })
        || change.old.contains(where: { !$0.subview.traits.isHidden && !shown.contains($0.node.id) })
      {
        needsOthers = true
      }
    }
    guard !needsOthers else { return false }
    for id in touched + changes.compactMap(\.ancestors.last?.node.id) {
      animations.views[id] = animations.views[id]?.unsettled(at: time)
    }
    for change in changes {
      guard let container = change.ancestors.last else { continue }
      var context = Context(animation: event.animation)
      for view in change.ancestors {
        adoptAnimation(of: view, after: view, &context)
        if view.node.use.isGeometryGroup {
          context.groupBefore = view.rects.origin
          context.groupAfter = view.rects.origin
        }
      }
      try compareChildren(change.old, change.new, of: container.node.id, context)
    }
    forgetNewcomers()
    try requireRoom(for: touched.reduce(0) { max($0, animations.views[$1]?.mostChangesInFlight ?? 0) })
    return true
  }

  private func requireRoom(for changesInFlight: Int) throws {
    guard changesInFlight > Limit.changesInFlight.most else { return }
    throw Limit.changesInFlight.passed(
      by: "one value", hint: "use a spring or a shorter animation, or drive the motion from `time` or keyframes",
      at: sceneContext.scene.schedule.scheduledItems.first { $0.time == event.time }?.span)
  }

  private func adoptAnimation(of new: PlacedView, after old: PlacedView, _ context: inout Context) {
    guard case .animation(let animation, let trigger) = new.node.use.role,
      case .animation(_, let previous) = old.node.use.role, trigger == .none || trigger != previous
    else { return }
    context.animation = animation
    context.isOverridden = true
  }

  func compare(_ old: PlacedView, _ new: PlacedView, _ outer: Context) throws {
    var context = outer
    adoptAnimation(of: new, after: old, &context)
    if context.isOverridden { animationsByView[new.node.use.scope.view] = context.animation }
    if context.isOverridden, event.setsState, new.use.blendsChanges {
      let end = time + max(context.animation.duration(), event.animation.duration())
      animations.views[new.node.id, default: ViewMotion()].overrides.append(
        StateChange(event: index, time: time, animation: context.animation, end: end))
    }
    if !context.matchOffsets.isEmpty, animations.views[new.node.id]?.match != nil {
      warp(new.node.id, to: .zero, with: context.animation)
    }

    let oldRects = context.matchOffsets.isEmpty ? old.rects : old.rects + (context.matchOffsets[old.node.id] ?? .zero)
    move(
      new.node.id, by: (oldRects - context.groupBefore) - (new.rects - context.groupAfter), with: context.animation)
    try compareArguments(old.node, new.node, with: context.animation)
    if old.appearance?.digest != new.appearance?.digest || (new.children.isEmpty && old.node.id != new.node.id) {
      crossFade(old, to: new, with: context.animation)
    }
    if new.node.use.isGeometryGroup {
      context.groupBefore = oldRects.origin
      context.groupAfter = new.rects.origin
    }
    try compareChildren(old.children, new.children, of: new.node.id, context)
  }

  func move(_ id: Digest, by jump: LayoutRects, with animation: Animation) {
    guard jump.isSignificant, !animation.isInstant else { return }
    animations.views[id, default: ViewMotion()].rects.add(
      jump.vector, with: animation, at: time, tolerance: Self.frameTolerance)
  }

  private func compareArguments(_ old: ViewNode, _ new: ViewNode, with animation: Animation) throws {
    // Two views are compared where one shape becomes another. Their modifiers are alike, and the shapes cross-fade.
    let isOneView = old.id == new.id
    guard let template = new.use.template, let earlier = old.use.template, isOneView || new.use.isModifier else {
      return
    }
    for (index, term) in template.arguments.enumerated()
    where (term.dependencies.contains(.state) || !isOneView) && template.parameters[index].stage == .paint {
      guard !term.dependencies.union(earlier.arguments[index].dependencies).contains(.anchors) else { continue }
      var first = old.use.arguments.values[index]
      var second = new.use.arguments.values[index]
      if new.use.lateArguments.contains(index) || old.use.lateArguments.contains(index) {
        // Both are read with the geometry that shows now: a change of geometry alone starts nothing.
        if term.dependencies.contains(.geometry), let geometry = try geometry(of: old.id) {
          evaluation.geometry = geometry
        }
        animatedValues.isAfter = false
        first = try earlier.arguments[index].value(in: old.use.scope, evaluation)
        animatedValues.isAfter = true
        second = try term.value(in: new.use.scope, evaluation)
      }
      guard first != second else { continue }
      guard first.hasShape(of: second) else {
        animations.views[new.id]?.arguments[index] = nil
        continue
      }
      let jump = zip(first.vector, second.vector).map(-)
      guard jump.contains(where: { $0 != 0 }), !animation.isInstant else { continue }
      animations.views[new.id, default: ViewMotion()].arguments[index, default: Residual()]
        .add(jump, with: animation, at: time, tolerance: Animation.unitTolerance)
    }
  }

  private func geometry(of id: Digest) throws -> Geometry? {
    // Without a change of state, both sides get the same value whatever the geometry.
    if geometries == nil, let before {
      var found: [Digest: Geometry] = [:]
      try resolve(before.root, with: before.animations).walk { view in
        if !view.use.lateArguments.isEmpty { found[view.id] = view.geometry }
      }
      geometries = found
    }
    return geometries?[id]
  }

  /// Returns where the views of a layout show at the moment of the event, or `delay` later.
  func resolve(_ root: PlacedView, with animations: ActiveAnimations, playsTransitions: Bool = true, delay: Double = 0)
    throws -> ResolvedView
  {
    let probe = Evaluation(like: evaluation)
    probe.time += delay
    probe.animatedValues = AnimatedValueReader(animations, at: probe.time)
    return try Resolver(sceneContext, probe, animations: animations, playsTransitions: playsTransitions)
      .frame(of: root).root
  }

  func crossFade(_ old: PlacedView, to new: PlacedView, with animation: Animation) {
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
    animations.witnessedEvents = animations.witnessedEvents.filter { !newcomers.contains($0.key.view) }
  }

  private func animateValues() {
    for (key, jump) in animatedValues.jumps {
      animations.values[key, default: Residual()].add(
        [jump], with: animationsByView[key.view] ?? event.animation, at: time, tolerance: AnimatedValueReader.tolerance)
    }
    if animatedValues.animatedEvent != nil {
      animations.stateChanges.append(
        StateChange(event: index, time: time, animation: event.animation, end: time + event.animation.reach))
      for key in animatedValues.witnesses {
        animations.witnessedEvents[key] = (animations.witnessedEvents[key]?.lowerBound ?? index)...index
      }
    }
    for key in animatedValues.fired { animations.triggers[key] = time }
  }
}
