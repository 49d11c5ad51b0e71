/// All the ways in which one pass has read the clock. At a later time at which each gives the same, so does the pass.
///
/// A term such as `clamp(time - 0.5, 0, 1)` reads the clock in every frame, but changes in few.
package struct ClockReads: Sendable {
  private static let mostReads: Int = 4096

  private var reads: [(term: Term, scope: Scope, value: Value)] = []
  private var expiry: Double = .infinity

  package init() {}

  mutating func expire(at time: Double) { expiry = min(expiry, time) }

  /// Whether each gives the same in `evaluation`, which is at the same or a later time, with the same state.
  package func hold(in evaluation: Evaluation) -> Bool {
    evaluation.time < expiry
      && reads.allSatisfy { (try? $0.term.value(in: $0.scope, evaluation))?.isIdentical(to: $0.value) == true }
  }

  /// Evaluates a term whose value stands for all that it reads of the clock.
  static func noting(_ term: Term, in scope: Scope, _ evaluation: Evaluation) throws -> Value {
    var own = evaluation.clockReads.take()
    let value = try term.value(in: scope, evaluation)
    own?.reads.append((term, scope, value))
    if let count = own?.reads.count, count <= mostReads { evaluation.clockReads = own.take() }
    return value
  }
}

extension Value {
  /// Unlike `==`, it tells zero from minus zero, as `atan2` and division do.
  fileprivate func isIdentical(to other: Value) -> Bool {
    if case .number(let own) = self, case .number(let theirs) = other { return own.bitPattern == theirs.bitPattern }
    return self == other && vector.map(\.bitPattern) == other.vector.map(\.bitPattern)
  }
}
