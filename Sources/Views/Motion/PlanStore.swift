import FlipbookAnimation
import FlipbookScene
import Synchronization

/// Works out each plan from the one before, starting no earlier than it has to.
final class PlanStore: Sendable {
  private struct Known {
    let start: Int
    let eventCount: Int
    let plan: Plan
  }

  private static let capacity: Int = 32
  private static let blockLength: Int = 128

  private let layouts: LayoutStore
  /// For each event, the first event that still has a bearing on the plan after it.
  private let starts: [Int]
  private let recent: Mutex<[Known]> = Mutex([])

  init(_ layouts: LayoutStore) {
    self.layouts = layouts
    starts = Self.starts(in: layouts.setting.scene)
  }

  func plan(afterEventCount count: Int) throws -> Plan {
    guard count > 0 else { return Plan() }
    let start = starts[count - 1]
    // The lock is held throughout: a thread that waits would otherwise do the same work.
    return try recent.withLock { recent in
      let nearest = recent.filter { $0.start == start && $0.eventCount <= count }.max { $0.eventCount < $1.eventCount }
      var plan = nearest?.plan ?? Plan()
      guard nearest?.eventCount != count else { return plan }
      for event in (nearest?.eventCount ?? start)..<count {
        plan = try Planner.plan(after: event, from: plan, layouts: layouts)
      }
      recent = recent.suffix(Self.capacity - 1) + [Known(start: start, eventCount: count, plan: plan)]
      return plan
    }
  }

  /// Depends on the scene alone, so a frame is the same whichever were asked for before it.
  private static func starts(in scene: Scene) -> [Int] {
    let events = scene.schedule.events
    guard let viewAnimations = scene.viewAnimations, !scene.hasTriggers else { return events.map { _ in 0 } }
    // Long enough for a spring to settle from ten million points away.
    func reach(_ animation: Animation) -> Double { animation.duration(tolerance: 1e-12) }
    let viewReach = viewAnimations.map(reach).max() ?? 0
    let animations = Set(viewAnimations + events.map(\.animation)).filter { !$0.isInstant }
    let horizon = animations.map(reach).max() ?? 0

    // Curves alone, or plain springs alone, forget a change once it would have settled, even without a pause. In a
    // mix, a spring can hold a curve's unfinished motion for as long as the interruptions go on.
    let forgets =
      animations.allSatisfy { $0.mergingSpring == nil }
      || animations.allSatisfy { $0.mergingSpring != nil && $0.delay == 0 }
    var (starts, busyUntil, start) = ([Int](), -Double.infinity, 0)
    for (index, event) in events.enumerated() {
      if event.time.value > busyUntil {
        start = index
      } else if forgets, index % blockLength == 0 {
        start = max(start, events.partitionIndex { $0.time.value >= event.time.value - 2 * horizon })
      }
      busyUntil = max(busyUntil, event.time.value + max(viewReach, reach(event.animation)))
      starts.append(start)
    }
    return starts
  }
}
