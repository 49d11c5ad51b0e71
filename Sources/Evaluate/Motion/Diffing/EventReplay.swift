import FlipbookCore
import FlipbookLayout
import FlipbookResolve
import FlipbookScene

/// Plays consecutive events, and keeps what they set in motion.
///
/// Where it can, it diffs only the list entries that an event touches. The result is the same either way.
struct EventReplay {
  /// An incremental layout costs as much as one event, and must spare this many to pay.
  private static let leastRun: Int = 4

  var animations: ActiveAnimations
  /// The first event that it is not known to be asked for.
  var end: Int = .max
  private let layouts: LayoutStore
  private var incremental: (layout: IncrementalLayout, since: Int)?
  /// After each try that does not pay, the next waits twice as long.
  private var nextTry: Int = 0
  private var pause: Int = 1

  init(from animations: ActiveAnimations, layouts: LayoutStore) {
    self.animations = animations
    self.layouts = layouts
  }

  /// Returns the entries that the event changed, or `nil` if it took a diff of the whole scene.
  @discardableResult
  mutating func play(event index: Int) throws -> [IncrementalLayout.Change]? {
    try TimedError.catching(at: layouts.sceneContext.scene.schedule.events[index].time) {
      let changes = try changes(byEvent: index)
      let differ = LayoutDiffer(ofEvent: index, taking: &animations, layouts: layouts)
      defer { animations = differ.animations }
      if let changes, try differ.compareEntries(changes) { return changes }
      try differ.compareWholeScene()
      return nil
    }
  }

  private mutating func changes(byEvent index: Int) throws -> [IncrementalLayout.Change]? {
    let sceneContext = layouts.sceneContext
    let events = sceneContext.scene.schedule.events
    let mayPay =
      index >= nextTry && index + Self.leastRun <= min(end, events.count)
      && !events[index...].prefix(Self.leastRun).contains(where: \.setsState)
    guard incremental != nil || mayPay && layouts.isCaching && sceneContext.hasIndexedLists else { return nil }
    let evaluation = layouts.evaluation(at: events[index].time, animatedValues: nil)
    if incremental == nil {
      incremental = try IncrementalLayout(of: sceneContext, afterEventCount: index, evaluation).map { ($0, index) }
    }
    if let changes = try incremental?.layout.changes(byEvent: index, evaluation) { return changes }
    pause = index - (incremental?.since ?? index) < Self.leastRun ? 2 * pause : 1
    nextTry = index + pause
    incremental = nil
    return nil
  }
}
