import FlipbookAnimation
import FlipbookCore
import FlipbookExpression

/// The changes of a `phaseAnimator`, as timeline entries that set its place among the phases.
final class PhaseCycle: Sendable {
  /// A spring hands over to the next phase when this share of its way is left.
  private static let tolerance: Double = 5e-3

  let phases: Term
  let start: Term
  let hold: Term
  let laps: Term
  let trigger: Term?
  /// Goes to the phase at `next`.
  let entry: TimelineEntry
  let next: Variable

  init(phases: Term, start: Term, hold: Term, laps: Term, trigger: Term?, entry: TimelineEntry, next: Variable) {
    self.phases = phases
    self.start = start
    self.hold = hold
    self.laps = laps
    self.trigger = trigger
    self.entry = entry
    self.next = next
  }

  /// The time and the scope of each entry of a run that is counted from `origin`, and cut off at `end`.
  func steps(from origin: Double, until end: Double?, in scope: Scope, _ evaluation: Evaluation) throws
    -> [(time: Fraction, scope: Scope)]
  {
    let count = try phases.value(in: scope, evaluation).list?.count ?? 0
    guard count > 1 else { return [] }
    let total =
      Double(count) * (try laps.value(in: scope, evaluation).number?.rounded() ?? (trigger == nil ? .infinity : 1))
    guard total.isFinite || end != nil else {
      throw Diagnostic(
        rule: "missing-key", "this `phaseAnimator` goes on for ever, and the scene has no end",
        hint: "set `canvas.duration`, or give it a number of `laps`", at: phases.span)
    }
    var steps: [(time: Fraction, scope: Scope)] = []
    var time = origin + (try start.time(in: scope, evaluation))
    while Double(steps.count) < total, time < end ?? .infinity {
      let turn = scope.binding(next, to: .number(Double((steps.count + 1) % count)))
      let animation: Animation = try entry.animation.value(in: turn, evaluation).unwrapped() ?? .none
      steps.append((Fraction(approximating: time), turn))
      time += animation.duration(tolerance: Self.tolerance) + (try hold.time(in: turn, evaluation))
      guard steps.count > Limit.events.most || (steps.count == count && time <= steps[0].time.value + 1e-9) else {
        continue
      }
      throw Limit.events.passed(
        by: "this `phaseAnimator`", hint: "give it an animation or a `hold` that takes time", at: phases.span)
    }
    return steps
  }
}
