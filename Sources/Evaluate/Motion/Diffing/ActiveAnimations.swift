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

  /// When the last motion that ends at all ends.
  var end: Double {
    (views.values.flatMap(\.ends) + values.values.map(\.end)).filter(\.isFinite).max() ?? -.infinity
  }

  /// Of any one value. Each frame, and each further change, has to add them all up.
  var mostChangesInFlight: Int {
    let ofValues = values.values.reduce(0) { max($0, $1.changeCount) }
    return views.values.reduce(ofValues) { most, motion in
      let ofArguments = motion.arguments.values.reduce(most) { max($0, $1.changeCount) }
      let ofTransition = motion.transition?.parts.first?.residual.changeCount ?? 0
      return max(ofArguments, ofTransition, motion.rects.changeCount, motion.crossFade?.leaving.count ?? 0)
    }
  }

  mutating func dropSettled(at time: Double) {
    views = views.compactMapValues { $0.unsettled(at: time) }
    values = values.filter { !$0.value.isSettled(at: time) }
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

  var ends: [Double] {
    let parts = [transition, arrival].flatMap { $0?.parts ?? [] }
    let residuals = [rects] + arguments.values + parts.map(\.residual) + (crossFade?.leaving.map(\.weight) ?? [])
    return residuals.map(\.end) + removedViews.map(\.end)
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
    let isIdle =
      rects.isSettled(at: time) && motion.arguments.isEmpty && motion.transition == nil && motion.removedViews.isEmpty
      && motion.arrival == nil && motion.crossFade == nil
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
