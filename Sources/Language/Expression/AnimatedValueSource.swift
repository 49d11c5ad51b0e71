import FlipbookCore

/// One place, in one view, that reads a value with a history of its own.
package struct AnimatedValueKey: Hashable, Sendable {
  package let view: Digest
  private let site: Digest

  package init(site: Int, in scope: Scope) {
    view = scope.view
    self.site = scope.iteration.adding(site)
  }
}

/// The targets that a number had after earlier events, for a view that was not there to see them change.
package struct ValueHistory {
  package let evaluation: Evaluation
  private let term: Term
  private let scope: Scope
  /// Events are mostly asked for in a row, and each starts where the last ended.
  private var latest: (eventCount: Int, target: Double?)?

  /// `nil` where the changes are followed in another way, by an `animated()` inside or by blending, or not at all.
  init?(of term: Term, in scope: Scope, _ evaluation: Evaluation) {
    guard term.dependencies.contains(.state), !term.dependencies.contains(.clock), !scope.blendsChanges, !scope.snaps
    else {
      return nil
    }
    self.term = term
    self.scope = scope
    self.evaluation = evaluation
  }

  /// How many events the view has been built after.
  package var eventCount: Int { scope.eventCount }

  /// The old target less the new one; `nil` unless that event changed it.
  package mutating func jump(atEvent index: Int) -> Double? {
    let before = latest?.eventCount == index ? latest?.target : target(afterEventCount: index)
    let after = target(afterEventCount: index + 1)
    latest = (index + 1, after)
    guard let before, let after, before != after, (before - after).isFinite else { return nil }
    return before - after
  }

  private func target(afterEventCount count: Int) -> Double? {
    var earlier = scope
    earlier.eventCount = count
    return try? term.value(in: earlier, evaluation).number
  }
}

/// Answers what depends on earlier changes of state.
package protocol AnimatedValueSource: AnyObject {
  /// Whether this is the pass at an event, from which later answers follow.
  var isRecording: Bool { get }
  /// The in-flight value of a number whose target is `target`.
  func shown(_ target: Double, at key: AnimatedValueKey, history: ValueHistory?) -> Double
  /// The scene time at which a trigger, now `value`, last changed.
  func lastChange(of value: Value, at reading: AnimatedValueKey) -> Double?
}
