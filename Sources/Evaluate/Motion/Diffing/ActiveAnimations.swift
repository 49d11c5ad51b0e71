import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

/// All that is in flight after some event. With the layout of that event's state, it decides every frame until the next.
struct ActiveAnimations: Sendable {
  var views: [Digest: ViewMotion] = [:]
  /// What `animated()` reads.
  var values: [AnimatedValueKey: Residual] = [:]
  /// When each keyframe trigger last changed.
  var triggers: [AnimatedValueKey: Double] = [:]
  /// The changes of state that may still be in flight, in order, for the numbers that were not there to see them.
  var stateChanges: [StateChange] = []
  /// The first and the last of those events at which each number was read.
  var witnessedEvents: [AnimatedValueKey: ClosedRange<Int>] = [:]

  /// When the last motion that ends at all ends.
  var end: Double {
    (views.values.flatMap(\.ends) + values.values.map(\.end)).filter(\.isFinite).max() ?? -.infinity
  }

  /// Of any one value. Each frame, and each further change, has to add them all up.
  var mostChangesInFlight: Int {
    views.values.reduce(values.values.reduce(0) { max($0, $1.changeCount) }) { max($0, $1.mostChangesInFlight) }
  }

  mutating func dropSettled(at time: Double) {
    views = views.compactMapValues { $0.unsettled(at: time) }
    values = values.filter { !$0.value.isSettled(at: time) }
    guard stateChanges.contains(where: { $0.end <= time }) else { return }
    stateChanges.removeAll { $0.end <= time }
    let oldest = stateChanges.first?.event ?? .max
    witnessedEvents = witnessedEvents.filter { $0.value.upperBound >= oldest }
  }
}

/// A timeline entry with an animation.
struct StateChange: Sendable {
  let event: Int
  let time: Double
  let animation: Animation
  let end: Double
}

/// What a `matchedGeometry` adds to a node beyond the residual of its rectangle.
struct MatchMotion: Sendable {
  /// Of a slide that is being replaced: how far parts of it are sent, to follow their partners in the next.
  var offsets: [Digest: LayoutRects] = [:]
  /// A scale across and down, each less one, and a turn in radians, for a partner under other transforms.
  var warp: Residual = Residual()
  var warpTarget: SIMD3<Double> = .zero
  /// When the targets are no longer needed.
  var end: Double = -.infinity

  func transform(at time: Double, about center: Point) -> Affine {
    let residual = warp.value(at: time)
    let parts = warpTarget + (residual.isEmpty ? .zero : SIMD3(residual))
    guard parts != .zero else { return .identity }
    return Affine.scale(x: 1 + parts.x, y: 1 + parts.y).then(.rotation(degrees: parts.z * 180 / .pi)).about(center)
  }
}

/// What is in flight for one node.
struct ViewMotion: Sendable {
  var rects: Residual = Residual()
  /// By the argument's place.
  var arguments: [Int: Residual] = [:]
  var transition: ActiveTransition?
  /// What is left of an insertion that a different removal has cut in on. It plays inside `transition`.
  var arrival: ActiveTransition?
  /// Removed children that are still leaving, in paint order.
  var removedViews: [RemovedView] = []
  var crossFade: CrossFade?
  var match: MatchMotion?
  /// Of a node that blends: the changes that an `animation` modifier paced, until the timeline's own would have ended too.
  var overrides: [StateChange] = []

  var mostChangesInFlight: Int {
    let ofArguments = arguments.values.reduce(0) { max($0, $1.changeCount) }
    return max(
      ofArguments, transition?.parts.first?.residual.changeCount ?? 0, rects.changeCount, crossFade?.leaving.count ?? 0)
  }

  var ends: [Double] {
    let parts = [transition, arrival].flatMap { $0?.parts ?? [] }
    let residuals = [rects] + arguments.values + parts.map(\.residual) + (crossFade?.leaving.map(\.weight) ?? [])
    return residuals.map(\.end) + removedViews.map(\.end) + overrides.map { $0.time + $0.animation.duration() }
  }

  func unsettled(at time: Double) -> ViewMotion? {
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
struct RemovedView: Sendable {
  let view: PlacedView
  /// The sibling that it is painted after, if any.
  var predecessor: Digest?
  /// The origin of the enclosing geometry group when it left.
  let groupOrigin: LayoutRects
  /// How far parts of it are sent from those rectangles, to follow a matched view.
  var matchOffsets: [Digest: LayoutRects] = [:]
  var end: Double

  func isGone(at time: Double) -> Bool { time >= end - 1e-9 }
}

/// A leaf whose content has changed, such as text.
struct CrossFade: Sendable {
  /// Each weight decays to nothing, and the current content gets what they leave.
  var leaving: [(view: PlacedView, weight: Residual)] = []
  /// The unit point by which contents of different sizes line up in the moving rectangle.
  var anchor: Point = Point(x: 0.5, y: 0.5)
}
