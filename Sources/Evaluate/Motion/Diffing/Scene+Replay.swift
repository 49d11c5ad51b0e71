import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookScene

extension Scene {
  /// A change has no bearing once this share of it is left: nothing, even of ten million points.
  fileprivate static let negligible: Double = 1e-12
  /// The fewest events that a restart must spare.
  private static let leastSaving: Int = 128
  private static let mostAnimations: Int = 64

  /// For each event, an event from which to work out the animations after it, as if nothing had been in flight before.
  /// It depends on the scene alone, so a frame is the same whichever were asked for before it.
  var replayStarts: [Int] {
    let starts = startsForMotion
    guard !triggers.isEmpty else { return starts }
    guard let lastChanges = oldestLastChangeOfTriggers else { return starts.map { _ in 0 } }
    var start = 0
    return starts.indices.map { index in
      let latest = starts[min(index, lastChanges[index])]
      if latest < start || latest == starts[index] || latest - start >= max(Self.leastSaving, index - latest) {
        start = latest
      }
      return start
    }
  }

  /// For each event, the earliest among the events that last changed a trigger; `nil` if only their views can tell.
  private var oldestLastChangeOfTriggers: [Int]? {
    guard triggers.count * schedule.events.count <= 1 << 22,
      triggers.allSatisfy({ !$0.hasFreeVariables && $0.dependencies.isSubset(of: .state) })
    else { return nil }
    let evaluation = Evaluation()
    evaluation.state = schedule.state
    var scope = Scope()
    var values = triggers.map { try? $0.value(in: scope, evaluation) }
    var lastChanges = triggers.map { _ in Int.max }
    var oldest: [Int] = []
    for (index, event) in schedule.events.enumerated() {
      scope.eventCount = index + 1
      for number in triggers.indices where event.setsState {
        guard let value = try? triggers[number].value(in: scope, evaluation) else { return nil }
        if value != values[number] { lastChanges[number] = index }
        values[number] = value
      }
      oldest.append(lastChanges.min() ?? .max)
    }
    return oldest
  }

  private var startsForMotion: [Int] {
    let times = schedule.events.map(\.time.value)
    guard var viewAnimations else { return times.map { _ in 0 } }
    // A slide's transition plays by the clock, but also carries matched views.
    if matchesViews {
      viewAnimations += Set(schedule.scheduledItems.filter { $0.kind == .slide }.flatMap(\.animations))
    }
    let viewReach = viewAnimations.map(\.reach).max() ?? 0
    let animations = Set(viewAnimations + schedule.events.map(\.animation)).filter { !$0.isInstant }
    let horizon = 2 * (animations.map(\.reach).max() ?? 0)
    let forgetting = Self.forgetting(animations, at: times)

    var starts = [Int]()
    var busyUntil = -Double.infinity
    var start = 0
    var oldest = 0
    for (index, event) in schedule.events.enumerated() {
      while oldest < index, times[index] - times[oldest + 1] > horizon,
        forgetting[index] - forgetting[oldest + 1] >= -2 * log(Self.negligible)
      {
        oldest += 1
      }
      if times[index] > busyUntil {
        start = index
      } else if oldest - start >= max(Self.leastSaving, index - oldest) {
        // A restart replays no more events than it spares, so a run of frames replays each at most twice over.
        start = oldest
      }
      busyUntil = max(busyUntil, times[index] + max(viewReach, event.animation.reach))
      starts.append(start)
    }
    return starts
  }

  /// Between two events, an earlier change shrinks at least by e to the difference of their entries.
  ///
  /// Curves alone, or plain springs alone, forget a change once it would have settled, even without a pause. In a
  /// mix, every spring starts from rest, so the more often they are interrupted, the longer they hold on to it.
  private static func forgetting(_ animations: Set<Animation>, at times: [Double]) -> [Double] {
    let isUnmixed =
      animations.allSatisfy { $0.mergingSpring == nil }
      || animations.allSatisfy { $0.mergingSpring != nil && $0.delay == 0 }
    var total = 0.0
    return times.indices.map { index in
      let gap = times[index] - times[max(0, index - 1)]
      if isUnmixed {
        total -= 4 * log(negligible)
      } else if animations.count <= mostAnimations {
        total -= log((animations.map { $0.mostLeft(after: gap) }.max() ?? 0).clamped(to: negligible...1))
      }
      return total
    }
  }
}

extension Animation {
  /// How long it has any bearing at all.
  var reach: Double { duration(tolerance: Scene.negligible) }

  /// The share of a change that may still be to come. One that overshoots is not done when it passes its target.
  fileprivate func mostLeft(after elapsed: Double) -> Double {
    guard elapsed < reach else { return 0 }
    guard repeatCount == 1, elapsed > delay else { return 1 }
    let played = (elapsed - delay) / (reach - delay)
    let envelope = if case .curve = timing { 1 - played } else { pow(Scene.negligible, played) }
    return max(envelope, abs(1 - progress(at: elapsed, tolerance: Scene.negligible)))
  }
}
