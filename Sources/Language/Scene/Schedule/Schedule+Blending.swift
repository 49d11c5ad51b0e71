import FlipbookAnimation
import FlipbookCore
import FlipbookExpression

// Modifiers that are built anew in every frame have no identity for a residual to follow, so their past is read from
// the history of state.

extension Schedule {
  /// A term's value with what is left of each unfinished change added, by that change's own animation.
  package func blendedValue(of term: Term, in scope: Scope, _ evaluation: Evaluation) throws -> Value {
    var shown = try term.value(in: scope, evaluation)
    guard scope.blendsChanges, term.dependencies.contains(.state) else { return shown }
    let overrides: [Int: Animation] = scope[Scope.overrides].unwrapped() ?? [:]
    let firstOverride = overrides.keys.min() ?? .max
    var earlier = scope.firingTriggers(upTo: scope.eventCount)
    var after = shown
    for index in (0..<scope.eventCount).reversed() {
      guard events[index].allSettled > evaluation.time || index >= firstOverride else { break }
      earlier.eventCount = index
      let before = try term.value(in: earlier, evaluation)
      let animation = overrides[index] ?? events[index].animation
      let remaining = 1 - animation.progress(at: evaluation.time.since(events[index].time.value))
      if before != after, before.hasShape(of: shown), after.hasShape(of: shown) {
        shown = shown.shifted(by: zip(before.vector, after.vector).map { ($0 - $1) * remaining })
      }
      after = before
    }
    return shown
  }
}

extension Scope {
  fileprivate static let overrides: Variable = Variable()
  fileprivate static let presentEventCount: Variable = Variable()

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
