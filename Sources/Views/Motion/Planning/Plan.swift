import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

/// All that is in flight after some event. With the layout of that event's state, it decides every frame until the next.
struct Plan: Sendable {
  var views: [Digest: ViewMotion] = [:]
  /// What `animated()` reads.
  var readings: [Reading: Residual] = [:]
  /// When each keyframe trigger last changed.
  var triggers: [Reading: Double] = [:]

  /// When the last motion that ends at all ends.
  var end: Double {
    (views.values.flatMap(\.ends) + readings.values.map(\.end)).filter(\.isFinite).max() ?? -.infinity
  }

  /// Of any one value. Each frame, and each further change, has to add them all up.
  var mostChangesInFlight: Int {
    let ofReadings = readings.values.reduce(0) { max($0, $1.changeCount) }
    return views.values.reduce(ofReadings) { most, motion in
      let ofArguments = motion.arguments.values.reduce(most) { max($0, $1.changeCount) }
      let ofPassage = motion.passage?.parts.first?.residual.changeCount ?? 0
      return max(ofArguments, ofPassage, motion.frames.changeCount, motion.crossFade?.leaving.count ?? 0)
    }
  }

  mutating func dropSettled(at time: Double) {
    views = views.compactMapValues { $0.unsettled(at: time) }
    readings = readings.filter { !$0.value.isSettled(at: time) }
  }
}

/// What is in flight for one node.
struct ViewMotion: Sendable {
  var frames: Residual = Residual()
  /// By the argument's place.
  var arguments: [Int: Residual] = [:]
  var passage: Passage?
  /// What is left of an insertion that a different removal has cut in on. It plays inside `passage`.
  var arrival: Passage?
  /// Removed children that are still leaving, in paint order.
  var ghosts: [Ghost] = []
  var crossFade: CrossFade?

  var ends: [Double] {
    let parts = [passage, arrival].flatMap { $0?.parts ?? [] }
    let residuals = [frames] + arguments.values + parts.map(\.residual) + (crossFade?.leaving.map(\.weight) ?? [])
    return residuals.map(\.end) + ghosts.map(\.end)
  }

  func unsettled(at time: Double) -> ViewMotion? {
    var motion = self
    if frames.isSettled(at: time) { motion.frames = Residual() }
    if !arguments.isEmpty { motion.arguments = arguments.filter { !$0.value.isSettled(at: time) } }
    if let passage, passage.end <= time + 1e-9 { motion.passage = nil }
    if let arrival, arrival.end <= time + 1e-9 { motion.arrival = nil }
    motion.ghosts.removeAll { $0.isGone(at: time) }
    motion.crossFade?.leaving.removeAll { $0.weight.isSettled(at: time) }
    if motion.crossFade?.leaving.isEmpty == true { motion.crossFade = nil }
    let isIdle =
      frames.isSettled(at: time) && motion.arguments.isEmpty && motion.passage == nil && motion.ghosts.isEmpty
      && motion.arrival == nil && motion.crossFade == nil
    return isIdle ? nil : motion
  }
}

/// A removed view, with the state and the rectangles that it last had.
struct Ghost: Sendable {
  let view: PlacedView
  /// The sibling that it is painted after, if any.
  var predecessor: Digest?
  /// The origin of the enclosing geometry group when it left.
  let groupOrigin: Frames
  /// How far parts of it are sent from those rectangles, to follow a matched view.
  var detours: [Digest: Frames] = [:]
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
