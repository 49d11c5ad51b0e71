import FlipbookAnimation
import FlipbookExpression
import FlipbookResolve

/// Answers `animated()` and triggers at one time.
class AnimatedValueReader: AnimatedValueSource {
  /// A counter's spring ends this near its target.
  static let tolerance: Double = 5e-4

  /// Without the views' motion, which would otherwise be copied when it next changes.
  private var animations: ActiveAnimations
  private let time: Double

  init(_ animations: ActiveAnimations, at time: Double) {
    self.animations = animations
    self.animations.views = [:]
    self.time = time
  }

  var isRecording: Bool { false }

  func shown(_ target: Double, at key: AnimatedValueKey, history: ValueHistory?) -> Double {
    let own = target + (animations.values[key]?.value(at: time).first ?? 0)
    guard var history, let first = animations.stateChanges.first, let last = animations.stateChanges.last else {
      return own
    }
    let witnessed = animations.witnessedEvents[key]
    if let witnessed, witnessed.contains(first.event), witnessed.contains(last.event) { return own }
    var missed = Residual()
    for change in animations.stateChanges
    where change.event < history.eventCount && time < change.end && witnessed?.contains(change.event) != true {
      guard let jump = history.jump(atEvent: change.event) else { continue }
      missed.add([jump], with: change.animation, at: change.time, tolerance: Self.tolerance)
    }
    history.evaluation.noteMotion(until: missed.end)
    return own + (missed.value(at: time).first ?? 0)
  }

  func lastChange(of value: Value, at key: AnimatedValueKey) -> Double? { animations.triggers[key] }
}

/// Records each `animated()` value and trigger on both sides of an event.
///
/// Both passes get the earlier value, so the diff does not animate one change twice.
final class AnimatedValueRecorder: AnimatedValueReader {
  var isAfter: Bool = false
  /// Set if the event changes state with an animation.
  var animatedEvent: Int?
  /// The numbers that were read before the event, and could otherwise look it up in their history.
  private(set) var witnesses: [AnimatedValueKey] = []
  private var targets: [AnimatedValueKey: Double] = [:]
  private var triggers: [AnimatedValueKey: Value] = [:]
  private(set) var jumps: [AnimatedValueKey: Double] = [:]
  private(set) var fired: Set<AnimatedValueKey> = []

  override var isRecording: Bool { true }

  override func shown(_ target: Double, at key: AnimatedValueKey, history: ValueHistory?) -> Double {
    guard isAfter else {
      if targets.updateValue(target, forKey: key) == nil, history != nil { witnesses.append(key) }
      return super.shown(target, at: key, history: history)
    }
    guard let before = targets[key] else {
      var history = history
      return super.shown(
        target + (animatedEvent.flatMap { history?.jump(atEvent: $0) } ?? 0), at: key, history: history)
    }
    if before != target, (before - target).isFinite { jumps[key] = before - target }
    return super.shown(before, at: key, history: history)
  }

  override func lastChange(of value: Value, at key: AnimatedValueKey) -> Double? {
    if !isAfter {
      triggers[key] = value
    } else if let before = triggers[key], before != value {
      fired.insert(key)
    }
    return super.lastChange(of: value, at: key)
  }
}
