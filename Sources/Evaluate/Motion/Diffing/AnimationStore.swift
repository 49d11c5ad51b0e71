import FlipbookAnimation
import FlipbookPlatform
import FlipbookResolve
import FlipbookScene
import Synchronization

/// Works out the animations after each event from those after the one before, starting no earlier than it has to.
final class AnimationStore: Sendable {
  private struct Checkpoint {
    let start: Int
    let eventCount: Int
    let animations: ActiveAnimations
  }

  /// The lock hands it from thread to thread.
  private struct Known: @unchecked Sendable {
    /// Oldest first.
    var checkpoints: [Checkpoint] = []
    /// The replay that led to the last checkpoint. A run of frames carries it on, with its incremental layout.
    var replay: EventReplay?

    mutating func add(_ checkpoint: Checkpoint) {
      checkpoints.append(checkpoint)
      var moving = checkpoints.reduce(0) { $0 + $1.animations.views.count }
      while checkpoints.count > (moving > mostMovingViews ? leastCheckpoints : mostCheckpoints) {
        moving -= checkpoints.removeFirst().animations.views.count
      }
    }
  }

  /// Threads are a few frames apart, and lint goes back to any frame that it has seen.
  private static let leastCheckpoints: Int = min(4 * Machine.coreCount, 32)
  private static let mostCheckpoints: Int = 256
  private static let mostMovingViews: Int = 30_000

  private let layouts: LayoutStore
  /// For each event, the first event that still has a bearing on the animations after it.
  private let starts: [Int]
  private let animatesOnlyByEvents: Bool
  private let known: Mutex<Known> = Mutex(Known())

  init(_ layouts: LayoutStore) {
    self.layouts = layouts
    let scene = layouts.sceneContext.scene
    starts = scene.replayStarts
    animatesOnlyByEvents = scene.viewAnimations?.isEmpty == true && scene.triggers.isEmpty && !scene.matchesViews
  }

  func animations(afterEventCount count: Int) throws -> ActiveAnimations {
    guard count > 0 else { return ActiveAnimations() }
    let start = starts[count - 1]
    let events = layouts.sceneContext.scene.schedule.events
    // A change of slides sets nothing in motion, and threads need not wait for each other to find that out.
    if start == count - 1, events[start].animation.isInstant, animatesOnlyByEvents { return ActiveAnimations() }
    // The lock is held throughout: a thread that waits would otherwise do the same work.
    return try known.withLock { known in
      let nearest = known.checkpoints.lazy.filter { $0.start == start && $0.eventCount <= count }
        .max { $0.eventCount < $1.eventCount }
      if let nearest, nearest.eventCount == count { return nearest.animations }
      let latest = known.checkpoints.last
      let carriesOn = latest?.start == start && latest?.eventCount == nearest?.eventCount
      let earlier = known.replay.take()
      var replay =
        (carriesOn ? earlier : nil) ?? EventReplay(from: nearest?.animations ?? ActiveAnimations(), layouts: layouts)
      replay.end = count
      var wasIncremental = false
      for event in (nearest?.eventCount ?? start)..<count { wasIncremental = try replay.play(event: event) != nil }
      if wasIncremental { replay.animations.dropSettled(at: events[count - 1].time.value) }
      known.add(Checkpoint(start: start, eventCount: count, animations: replay.animations))
      known.replay = replay
      return replay.animations
    }
  }
}
