import FlipbookExpression

/// Reads `animated()` and triggers from a plan.
class PlanFlight: Flight {
  private let plan: Plan
  private let time: Double

  init(_ plan: Plan, at time: Double) { (self.plan, self.time) = (plan, time) }

  var notesReadings: Bool { false }

  func shown(_ target: Double, at reading: Reading) -> Double {
    target + (plan.readings[reading]?.value(at: time).first ?? 0)
  }

  func lastChange(of value: Value, at reading: Reading) -> Double? { plan.triggers[reading] }
}

/// Notes what is read before an event and after it. Both get the same answers, so that they start no animation.
final class EventFlight: PlanFlight {
  var isAfter: Bool = false
  private var targets: [Reading: Double] = [:]
  private var triggers: [Reading: Value] = [:]
  private(set) var jumps: [Reading: Double] = [:]
  private(set) var fired: Set<Reading> = []

  override var notesReadings: Bool { true }

  override func shown(_ target: Double, at reading: Reading) -> Double {
    guard isAfter else {
      targets[reading] = target
      return super.shown(target, at: reading)
    }
    let before = targets[reading] ?? target
    if before != target, (before - target).isFinite { jumps[reading] = before - target }
    return super.shown(before, at: reading)
  }

  override func lastChange(of value: Value, at reading: Reading) -> Double? {
    if !isAfter {
      triggers[reading] = value
    } else if let before = triggers[reading], before != value {
      fired.insert(reading)
    }
    return super.lastChange(of: value, at: reading)
  }
}
