import FlipbookAnimation
import FlipbookResolve
import FlipbookScene
import Synchronization

/// Works out the animations after each event from those after the one before, starting no earlier than it has to.
final class AnimationStore: Sendable {
  private struct Known {
    let start: Int
    let eventCount: Int
    let animations: ActiveAnimations
  }

  private static let capacity: Int = 32

  private let layouts: LayoutStore
  /// For each event, the first event that still has a bearing on the animations after it.
  private let starts: [Int]
  private let recent: Mutex<[Known]> = Mutex([])

  init(_ layouts: LayoutStore) {
    self.layouts = layouts
    starts = layouts.sceneContext.scene.replayStarts
  }

  func animations(afterEventCount count: Int) throws -> ActiveAnimations {
    guard count > 0 else { return ActiveAnimations() }
    let start = starts[count - 1]
    // The lock is held throughout: a thread that waits would otherwise do the same work.
    return try recent.withLock { recent in
      let nearest = recent.filter { $0.start == start && $0.eventCount <= count }.max { $0.eventCount < $1.eventCount }
      if let nearest, nearest.eventCount == count { return nearest.animations }
      var replay = EventReplay(from: nearest?.animations ?? ActiveAnimations(), until: count, layouts: layouts)
      var wasIncremental = false
      for event in (nearest?.eventCount ?? start)..<count { wasIncremental = try replay.play(event: event) != nil }
      var animations = replay.animations
      if wasIncremental { animations.dropSettled(at: layouts.sceneContext.scene.schedule.events[count - 1].time.value) }
      recent = recent.suffix(Self.capacity - 1) + [Known(start: start, eventCount: count, animations: animations)]
      return animations
    }
  }
}
