import FlipbookCore
import FlipbookExpression

/// A state variable, as `set` sees it.
struct StateVariable: Sendable {
  enum Storage: Sendable {
    case shared(index: Int)
    /// Each use of a component has its own, and so has each turn of the loops around that use.
    case local(site: Int, loopIndices: [Term])
  }

  let storage: Storage
  let range: ClosedRange<Double>?
  /// Reads it.
  let term: Term

  init(_ storage: Storage, initial: Term, range: ClosedRange<Double>? = nil, at span: SourceSpan) {
    self.storage = storage
    self.range = range
    switch storage {
    case .shared(let index):
      term = Term(initial.type, at: span, reading: .state, structure: .state(index)) {
        $1.state.value(of: index, afterEventCount: $0.eventCount)
      }
    case .local(let site, let indices):
      term = Term(initial.type, at: span, inputs: [initial] + indices, reading: .state) {
        try $1.state.value(ofLocal: Self.key(site, indices, in: $0, $1), afterEventCount: $0.eventCount)
          ?? initial.value(in: $0, $1)
      }
    }
  }

  /// From the event after those that `scope` has seen.
  func set(to value: Value, in scope: Scope, _ evaluation: Evaluation) throws {
    let count = scope.eventCount + 1
    switch storage {
    case .shared(let index): evaluation.state.set(index, to: value, fromEventCount: count)
    case .local(let site, let indices):
      let key = try Self.key(site, indices, in: scope, evaluation)
      evaluation.state.set(local: key, to: value, fromEventCount: count)
    }
  }

  private static func key(_ site: Int, _ indices: [Term], in scope: Scope, _ evaluation: Evaluation) throws -> Digest {
    try indices.reduce(Digest().adding(site)) { try $1.value(in: scope, evaluation).hashed(into: $0) }
  }
}
