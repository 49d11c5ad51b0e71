import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

/// All that is in flight after some event. With the layout of that event's state, it decides every frame until the next.
package struct ActiveAnimations: Sendable {
  package var views: [Digest: ViewMotion] = [:]
  /// What `animated()` reads.
  package var values: [AnimatedValueKey: Residual] = [:]
  /// When each keyframe trigger last changed.
  package var triggers: [AnimatedValueKey: Double] = [:]
  /// The changes of state that may still be in flight, in order, for the numbers that were not there to see them.
  package var stateChanges: [StateChange] = []
  /// The first and the last of those events at which each number was read.
  package var witnessedEvents: [AnimatedValueKey: ClosedRange<Int>] = [:]

  package init() {}

  /// When the last motion that ends at all ends.
  package var end: Double {
    (views.values.flatMap(\.ends) + values.values.map(\.end)).filter(\.isFinite).max() ?? -.infinity
  }

  /// Of any one value. Each frame, and each further change, has to add them all up.
  package var mostChangesInFlight: Int {
    views.values.reduce(values.values.reduce(0) { max($0, $1.changeCount) }) { max($0, $1.mostChangesInFlight) }
  }

  /// Whether nothing is left in flight at `time`.
  package func haveSettled(at time: Double) -> Bool {
    stateChanges.allSatisfy { $0.end <= time } && values.values.allSatisfy { $0.isSettled(at: time) }
      && views.values.allSatisfy { $0.unsettled(at: time) == nil }
  }

  package mutating func dropSettled(at time: Double) {
    views = views.compactMapValues { $0.unsettled(at: time) }
    values = values.filter { !$0.value.isSettled(at: time) }
    guard stateChanges.contains(where: { $0.end <= time }) else { return }
    stateChanges.removeAll { $0.end <= time }
    let oldest = stateChanges.first?.event ?? .max
    witnessedEvents = witnessedEvents.filter { $0.value.upperBound >= oldest }
  }
}

/// A timeline entry with an animation.
package struct StateChange: Sendable {
  package let event: Int
  package let time: Double
  package let animation: Animation
  package let end: Double

  package init(event: Int, time: Double, animation: Animation, end: Double) {
    self.event = event
    self.time = time
    self.animation = animation
    self.end = end
  }
}

/// What a `matchedGeometry` adds to a node beyond the residual of its rectangle.
package struct MatchMotion: Sendable {
  /// Of a slide that is being replaced: how far parts of it are sent, to follow their partners in the next.
  package var offsets: [Digest: LayoutRects] = [:]
  /// A scale across and down, each less one, and a turn in radians, for a partner under other transforms.
  package var warp: Residual = Residual()
  package var warpTarget: SIMD3<Double> = .zero
  /// When the targets are no longer needed.
  package var end: Double = -.infinity

  package init(warpTarget: SIMD3<Double> = .zero) { self.warpTarget = warpTarget }

  func transform(at time: Double, about center: Point) -> Affine {
    let residual = warp.value(at: time)
    let parts = warpTarget + (residual.isEmpty ? .zero : SIMD3(residual))
    guard parts != .zero else { return .identity }
    return Affine.scale(x: 1 + parts.x, y: 1 + parts.y).then(.rotation(degrees: parts.z * 180 / .pi)).about(center)
  }
}

/// What is in flight for one node.
package struct ViewMotion: Sendable {
  package var rects: Residual = Residual()
  /// By the argument's place.
  package var arguments: [Int: Residual] = [:]
  package var transition: ActiveTransition?
  /// What is left of an insertion that a different removal has cut in on. It plays inside `transition`.
  package var arrival: ActiveTransition?
  /// Removed children that are still leaving, in paint order.
  package var removedViews: [RemovedView] = []
  package var crossFade: CrossFade?
  package var match: MatchMotion?
  /// Of a node that blends: the changes that an `animation` modifier paced, until the timeline's own would have ended too.
  package var overrides: [StateChange] = []

  package init() {}

  package var mostChangesInFlight: Int {
    let ofArguments = arguments.values.reduce(0) { max($0, $1.changeCount) }
    return max(
      ofArguments, transition?.parts.first?.residual.changeCount ?? 0, rects.changeCount, crossFade?.leaving.count ?? 0)
  }

  package var ends: [Double] {
    let parts = [transition, arrival].flatMap { $0?.parts ?? [] }
    let residuals = [rects] + arguments.values + parts.map(\.residual) + (crossFade?.leaving.map(\.weight) ?? [])
    return residuals.map(\.end) + removedViews.map(\.end) + overrides.map { $0.time + $0.animation.duration() }
  }

  package func unsettled(at time: Double) -> ViewMotion? {
    var motion = self
    if rects.isSettled(at: time) { motion.rects = Residual() }
    if !arguments.isEmpty { motion.arguments = arguments.filter { !$0.value.isSettled(at: time) } }
    if let transition, transition.end <= time + 1e-9 { motion.transition = nil }
    if let arrival, arrival.end <= time + 1e-9 { motion.arrival = nil }
    motion.removedViews.removeAll { $0.isGone(at: time) }
    motion.crossFade?.leaving.removeAll { $0.weight.isSettled(at: time) }
    if motion.crossFade?.leaving.isEmpty == true { motion.crossFade = nil }
    if let match, match.warp.isSettled(at: time), match.end < time { motion.match = nil }
    motion.overrides.removeAll { $0.end <= time }
    let isIdle =
      rects.isSettled(at: time) && motion.arguments.isEmpty && motion.transition == nil && motion.removedViews.isEmpty
      && motion.arrival == nil && motion.crossFade == nil && motion.match == nil && motion.overrides.isEmpty
    return isIdle ? nil : motion
  }
}

/// A removed view, with the state and the rectangles that it last had.
package struct RemovedView: Sendable {
  package let view: PlacedView
  /// The sibling that it is painted after, if any.
  package var predecessor: Digest?
  /// The origin of the enclosing geometry group when it left.
  package let groupOrigin: LayoutRects
  /// How far parts of it are sent from those rectangles, to follow a matched view.
  package var matchOffsets: [Digest: LayoutRects] = [:]
  package var end: Double

  package init(view: PlacedView, groupOrigin: LayoutRects, end: Double) {
    self.view = view
    self.groupOrigin = groupOrigin
    self.end = end
  }

  package func isGone(at time: Double) -> Bool { time >= end - 1e-9 }
}

/// A leaf whose content has changed, such as text.
package struct CrossFade: Sendable {
  /// Each weight decays to nothing, and the current content gets what they leave.
  package var leaving: [(view: PlacedView, weight: Residual)] = []
  /// The unit point by which contents of different sizes line up in the moving rectangle.
  package var anchor: Point
  /// Takes the place of the current content, in a view that is handing over to its partner on the next slide.
  package var successor: PlacedView?

  package init(anchor: Point) { self.anchor = anchor }
}
