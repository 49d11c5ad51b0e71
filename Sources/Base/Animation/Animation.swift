import FlipbookCore

/// How a change plays out in time.
package struct Animation: Hashable, Sendable {
  package enum Timing: Hashable, Sendable {
    /// The change shows at once.
    case none
    case curve(UnitCurve, duration: Double)
    /// Takes over the position and velocity of a spring that it interrupts.
    case spring(Spring)
    /// Plays on top of what it interrupts, as a curve does. The velocity is in whole distances a second.
    case interpolatingSpring(Spring, initialVelocity: Double)
  }

  package var timing: Timing
  package var delay: Double = 0
  package var speed: Double = 1
  /// How many legs it plays; may be infinite.
  package var repeatCount: Double = 1
  package var autoreverses: Bool = true
  /// How long a repeat rests after each leg but the last, before `speed`.
  package var pause: Double = 0

  package init(_ timing: Timing) { self.timing = timing }

  package static var none: Animation { Animation(.none) }
  package static var `default`: Animation { Animation(.spring(Spring(duration: 0.5, bounce: 0))) }

  /// Springs end at this share of a unit distance: a fiftieth of a pixel when that unit stands for 1,920 of them.
  package static let unitTolerance: Double = 1e-5

  package var isInstant: Bool { timing == .none && delay <= 0 }

  /// The spring, in real time, if this animation takes over the motion it interrupts.
  package var mergingSpring: Spring? {
    guard case .spring(var spring) = timing, repeatCount == 1 else { return nil }
    spring.frequency *= speed
    return spring
  }

  package var neverSettles: Bool { legDuration(tolerance: Self.unitTolerance) == .infinity }

  /// From the change until it is within `tolerance` of a unit distance for good; infinite if it never is.
  package func duration(tolerance: Double = unitTolerance) -> Double {
    let leg = legDuration(tolerance: tolerance)
    return delay + (leg > 0 ? length(ofLegs: leg) / speed : 0)
  }

  /// The share of the distance covered, `elapsed` seconds after the change; exactly 1 once it has ended.
  package func progress(at elapsed: Double, tolerance: Double = unitTolerance) -> Double {
    progress(at: elapsed, legDuration: legDuration(tolerance: tolerance))
  }

  func progress(at elapsed: Double, legDuration leg: Double) -> Double {
    var time = (elapsed - delay) * speed
    // Differences of times are rounded, and a frame that falls on the very end must show the target.
    guard time > -1e-9 else { return 0 }
    guard leg > 0, time < length(ofLegs: leg) - 1e-9 else { return 1 }
    if repeatCount > 1, leg.isFinite {
      let index = ((time + 1e-9) / (leg + pause)).rounded(.down)
      let runsBack = autoreverses && index.truncatingRemainder(dividingBy: 2) == 1
      time -= index * (leg + pause)
      if time > leg { return runsBack ? 0 : 1 }
      if runsBack { time = leg - time }
    }
    switch timing {
    case .none: return 1
    case .curve(let curve, let duration): return curve.value(at: time / duration)
    case .spring(let spring): return 1 + spring.response(at: max(0, time)).displacement(from: -1, velocity: 0)
    case .interpolatingSpring(let spring, let velocity):
      return 1 + spring.response(at: max(0, time)).displacement(from: -1, velocity: velocity)
    }
  }

  private func length(ofLegs leg: Double) -> Double { leg * repeatCount + (pause > 0 ? pause * (repeatCount - 1) : 0) }

  func legDuration(tolerance: Double) -> Double {
    // A repeated spring keeps one period whatever the distance, so that everything it moves stays in step.
    let tolerance = repeatCount > 1 ? 1e-3 : tolerance
    return switch timing {
    case .none: 0
    case .curve(_, let duration): duration
    case .spring(let spring): spring.settlingTime(from: -1, tolerance: tolerance)
    case .interpolatingSpring(let spring, let velocity):
      spring.settlingTime(from: -1, velocity: velocity, tolerance: tolerance)
    }
  }
}
