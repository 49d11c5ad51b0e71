import FlipbookExpression

/// Reads `animated()` and triggers from a plan.
class AnimatedValueReader: AnimatedValueSource {
  private let animations: ActiveAnimations
  private let time: Double

  init(_ animations: ActiveAnimations, at time: Double) {
    self.animations = animations
    self.time = time
  }

  var isRecording: Bool { false }

  func shown(_ target: Double, at key: AnimatedValueKey) -> Double {
    target + (animations.values[key]?.value(at: time).first ?? 0)
  }

  func lastChange(of value: Value, at key: AnimatedValueKey) -> Double? { animations.triggers[key] }
}

/// Notes what is read before an event and after it. Both get the same answers, so that they start no animation.
final class AnimatedValueRecorder: AnimatedValueReader {
  var isAfter: Bool = false
  private var targets: [AnimatedValueKey: Double] = [:]
  private var triggers: [AnimatedValueKey: Value] = [:]
  private(set) var jumps: [AnimatedValueKey: Double] = [:]
  private(set) var fired: Set<AnimatedValueKey> = []

  override var isRecording: Bool { true }

  override func shown(_ target: Double, at key: AnimatedValueKey) -> Double {
    guard isAfter else {
      targets[key] = target
      return super.shown(target, at: key)
    }
    let before = targets[key] ?? target
    if before != target, (before - target).isFinite { jumps[key] = before - target }
    return super.shown(before, at: key)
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
