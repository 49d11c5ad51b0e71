import FlipbookAnimation
import FlipbookCore
import FlipbookExpression

extension Schedule {
  /// A term's value with what is left of each unfinished change added, by that change's own animation.
  ///
  /// This serves modifiers that are built anew in every frame, and so have no identity for a residual to follow.
  package func blendedValue(of term: Term, in scope: Scope, _ evaluation: Evaluation) throws -> Value {
    var shown = try term.value(in: scope, evaluation)
    guard scope.blendsChanges, term.dependencies.contains(.state) else { return shown }
    var earlier = scope
    var after = shown
    for index in (0..<scope.eventCount).reversed() {
      guard events[index].allSettled > evaluation.time else { break }
      earlier.eventCount = index
      let before = try term.value(in: earlier, evaluation)
      let remaining = 1 - events[index].animation.progress(at: evaluation.time - events[index].time.value)
      if before != after, before.hasShape(of: shown), after.hasShape(of: shown) {
        shown = shown.shifted(by: zip(before.vector, after.vector).map { ($0 - $1) * remaining })
      }
      after = before
    }
    return shown
  }
}
