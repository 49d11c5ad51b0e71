import FlipbookAnimation
import FlipbookAssets
import FlipbookCore
import FlipbookExpression

/// A moment at which views come or go by the clock. Equal cues are one event.
package struct Cue: Hashable, Sendable {
  package let time: Fraction
  /// `nil` where a slide starts or is dropped, or a caption cuts.
  var animation: Animation?
}

/// Timeline entries, `show` edges and slide changes as one list, by time and then source order.
package struct Schedule: Sendable {
  package struct Event: Sendable {
    package let time: Fraction
    package let animation: Animation
    /// False where views only come or go by the clock.
    package let setsState: Bool
    /// When its animation and those of all earlier events have ended.
    let allSettled: Double
  }

  package private(set) var events: [Event] = []
  /// Where the events come from, with those that a slide's end forestalls.
  package private(set) var scheduledItems: [ScheduledItem] = []
  package private(set) var state: StateHistory
  /// The times of the slides that are not within another.
  package let slides: [ClosedRange<Fraction>]
  /// When the last slide ends, if there are slides.
  package let slidesEnd: Fraction?
  /// When the last caption outside slides ends.
  package let captionsEnd: Fraction
  /// When the last slide transition ends or the last change starts, whichever is later. Loops do not count.
  package private(set) var lastChange: Fraction?
  /// Those of timeline entries. Each plays to its end, whatever becomes of its slide.
  package private(set) var soundEffects: [(cue: MediaCue, volume: Double)] = []
  /// The canvas's, if it states one.
  package let statedDuration: Double?
  let frameRate: Double
  private var cues: [Cue: Int] = [:]

  init(initialState: [Term], timeline: [TimelineEntry], body: ViewTemplate, canvas: Canvas, media: MediaLibrary) throws
  {
    (statedDuration, frameRate) = (canvas.duration?.value, canvas.frameRate.value)
    let evaluation = try Evaluation(startingFrom: initialState, duration: statedDuration)
    var collector = EventCollector(evaluation: evaluation)
    try collector.add(timeline, in: Scope())
    try collector.add(body, in: Scope())
    slides = collector.outerSlides
    captionsEnd = collector.captionsEnd
    state = StateHistory()
    slidesEnd = collector.slidesEnd
    lastChange = collector.slideMotionEnd
    scheduledItems = collector.scheduledItems

    // The next is last. Each has the number of the triggered cycle that it is a step of, if any.
    var waiting: [(found: EventCollector.Found, cycle: Int?)] = collector.inOrder.reversed().map { ($0, nil) }
    while let (found, _) = waiting.popLast() {
      switch found {
      case .cue(let cue):
        cues[cue] = events.count
        append(cue.animation, at: cue.time, setsState: false)
      case .entry(let entry, let time, var scope, let horizon):
        scope.eventCount = events.count
        evaluation.time = time.value
        evaluation.frame = canvas.frameRate.frame(at: time)
        for track in entry.sounds where horizon.map({ time < $0 }) ?? true {
          var effect = try track.cue(in: scope, evaluation, media, isMixed: true)
          effect.cue.playback.start += time.value - scope.sceneTime(0)
          soundEffects.append(effect)
        }
        guard entry.sounds.isEmpty || !entry.assignments.isEmpty else { continue }
        append(try entry.animation.value(in: scope, evaluation).unwrapped(), at: time, setsState: true)
        evaluation.state.events.append((scope.eventCount, time.value))
        var isNew = false
        for (variable, term) in entry.assignments {
          let value = try term.value(in: scope, evaluation)
          if try value != variable.term.value(in: scope, evaluation) { isNew = true }
          try variable.set(to: value, in: scope, evaluation)
        }
        guard !entry.isAutomatic else { continue }
        try restart(collector.triggered, at: time, evaluation, among: &waiting)
        scheduledItems.append(
          ScheduledItem(
            kind: .change(isNew: isNew), time: time, animations: [events[scope.eventCount].animation],
            horizon: horizon, span: entry.time.span))
      }
    }
    state = evaluation.state
  }

  /// Gives each cycle whose trigger the last event has changed a new run, in place of the rest of its old one.
  private func restart(
    _ cycles: [(cycle: PhaseCycle, scope: Scope, horizon: Fraction?)], at time: Fraction, _ evaluation: Evaluation,
    among waiting: inout [(found: EventCollector.Found, cycle: Int?)]
  ) throws {
    for (number, (cycle, scope, horizon)) in cycles.enumerated() where scope.sceneTime(0) <= time.value {
      var (before, after) = (scope, scope)
      (before.eventCount, after.eventCount) = (events.count - 1, events.count)
      guard try cycle.trigger?.value(in: before, evaluation) != cycle.trigger?.value(in: after, evaluation) else {
        continue
      }
      waiting.removeAll { $0.cycle == number }
      for (time, turn) in try cycle.steps(from: time.value, until: horizon?.value, in: scope, evaluation) {
        let step = EventCollector.Found.entry(cycle.entry, time, turn, horizon: horizon)
        waiting.insert((step, number), at: waiting.partitionIndex { $0.found.rank <= step.rank })
      }
      guard events.count + waiting.count > Limit.events.most else { continue }
      throw Limit.events.passed(by: "the scene", hint: "play fewer phases", at: cycle.phases.span)
    }
  }

  private mutating func append(_ animation: Animation?, at time: Fraction, setsState: Bool) {
    let end = max(events.last?.allSettled ?? 0, time.value + (animation?.duration() ?? 0))
    events.append(Event(time: time, animation: animation ?? Animation.none, setsState: setsState, allSettled: end))
    if animation?.duration().isFinite == true { lastChange = max(lastChange ?? time, time) }
  }

  /// How many events have happened at `time`, counting those at that very moment.
  package func eventCount(at time: Fraction) -> Int { events.partitionIndex { $0.time > time } }

  /// The counts of events at which the first cue may have happened, and the second may not.
  package func eventCounts(from first: Cue?, until second: Cue?) -> Range<Int> {
    let start = first.flatMap { cues[$0] }.map { $0 + 1 } ?? 0
    return start..<max(start, second.flatMap { cues[$0] }.map { $0 + 1 } ?? .max)
  }

  package func eventIndex(of cue: Cue) -> Int? { cues[cue] }

  /// Whether a cue has come; `nil` for a cue that is not on the schedule, as in a view that a transition adds.
  package func hasHappened(_ cue: Cue, after eventCount: Int) -> Bool? {
    eventCount > 0 && cue.time < events[eventCount - 1].time ? true : cues[cue].map { $0 < eventCount }
  }
}

extension Evaluation {
  convenience init(startingFrom initialState: [Term], duration: Double?) throws {
    self.init()
    sceneDuration = duration
    state = StateHistory(variableCount: initialState.count)
    for (variable, term) in initialState.enumerated() {
      state.set(variable, to: try term.value(in: Scope(), self), fromEventCount: 0)
    }
  }
}
