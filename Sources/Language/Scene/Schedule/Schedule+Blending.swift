import FlipbookAnimation
import FlipbookCore
import FlipbookExpression

// Modifiers that are built anew in every frame have no identity for a residual to follow, so their past is read from
// the history of state.

extension Schedule {
  /// A term's value with what is left of each unfinished change added, by that change's own animation. With `mix`, each
  /// change instead leads from where the earlier ones have got to.
  package func blendedValue(
    of term: Term, in scope: Scope, _ evaluation: Evaluation, mix: ((Value, Value, Double) -> Value)? = nil
  ) throws -> Value {
    let target = try term.value(in: scope, evaluation)
    guard scope.blendsChanges, term.dependencies.contains(.state) else { return target }
    let changes =
      try unfinishedChanges(of: term, to: target, in: scope, evaluation)
      + scope.unfinishedSteps(of: term, to: target, evaluation)
    if let mix, let oldest = changes.last {
      return changes.reversed().reduce(oldest.before) { mix($0, $1.after, $1.progress) }
    }
    return changes.reduce(target) { shown, change in
      shown.shifted(by: zip(change.before.vector, change.after.vector).map { ($0 - $1) * (1 - change.progress) })
    }
  }

  /// The latest first.
  private func unfinishedChanges(of term: Term, to target: Value, in scope: Scope, _ evaluation: Evaluation) throws
    -> [(before: Value, after: Value, progress: Double)]
  {
    let overrides: [Int: Animation] = scope[Scope.overrides].unwrapped() ?? [:]
    let firstOverride = overrides.keys.min() ?? .max
    var earlier = scope.firingTriggers(upTo: scope.eventCount)
    var changes: [(before: Value, after: Value, progress: Double)] = []
    var after = target
    for index in (0..<scope.eventCount).reversed() {
      let start = events[index].time.value
      let now = evaluation.time(changingDuring: start...max(start, events[index].allSettled))
      guard events[index].allSettled > now || index >= firstOverride else { break }
      guard events[index].setsState else { continue }
      earlier.eventCount = index
      let before: Value
      do { before = try term.value(in: earlier, evaluation) } catch is AbsentAnchor { break }
      let animation = overrides[index] ?? events[index].animation
      if before != after, before.hasShape(of: target), after.hasShape(of: target) {
        changes.append((before, after, animation.progress(at: evaluation.time.since(start))))
        if term.dependencies.contains(.anchors) { evaluation.noteMotion(until: start + animation.duration()) }
      }
      after = before
    }
    return changes
  }
}

extension Scope {
  fileprivate static let overrides: Variable = Variable()
  fileprivate static let presentEventCount: Variable = Variable()

  private static let steps: Variable = Variable()

  /// A change of some variables that is no event of the scene, such as a word's being spoken.
  package struct Step: Sendable {
    let before: [(variable: Variable, value: Value)]
    let progress: Double

    package init(from before: [(variable: Variable, value: Value)], progress: Double) {
      (self.before, self.progress) = (before, progress)
    }
  }

  /// A scope in which these are blended too. The latest comes first.
  package func blending(_ steps: [Step]) -> Scope {
    binding(Self.steps, to: Value(wrapping: steps)).blending(overrides: [:])
  }

  fileprivate func unfinishedSteps(of term: Term, to target: Value, _ evaluation: Evaluation) throws -> [(
    before: Value, after: Value, progress: Double
  )] {
    var after = target
    return try (self[Self.steps].unwrapped(as: [Step].self) ?? []).compactMap { step in
      let before = try term.value(in: step.before.reduce(self) { $0.binding($1.variable, to: $1.value) }, evaluation)
      defer { after = before }
      return before != after && before.hasShape(of: target) && after.hasShape(of: target)
        ? (before, after, step.progress) : nil
    }
  }

  /// A scope whose triggers follow the present, although its state is that of an earlier moment: of the start of a
  /// transition, or of a change that is being blended.
  package func firingTriggers(upTo eventCount: Int) -> Scope {
    binding(Self.presentEventCount, to: .number(Double(eventCount)))
  }

  /// A scope whose changes are blended. `overrides` holds, by event, what an `animation` modifier chose for it.
  package func blending(overrides: [Int: Animation]) -> Scope {
    var scope = overrides.isEmpty ? self : binding(Self.overrides, to: Value(wrapping: overrides))
    scope.blendsChanges = true
    return scope
  }
}

extension Term {
  /// The time of the last event that changed its value.
  func lastChange(in scope: Scope, _ evaluation: Evaluation) throws -> Double? {
    var earlier = scope
    earlier.eventCount = scope[Scope.presentEventCount].number.map { Int($0) } ?? scope.eventCount
    let present = try value(in: earlier, evaluation)
    let events = evaluation.state.events
    let end = events.partitionIndex { $0.index >= earlier.eventCount }
    for event in events[..<end].reversed() {
      earlier.eventCount = event.index
      if try value(in: earlier, evaluation) != present { return event.time }
    }
    return nil
  }
}
