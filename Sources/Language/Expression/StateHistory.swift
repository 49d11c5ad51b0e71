import FlipbookCore

struct MemoKey: Hashable {
  let term: ObjectIdentifier
  let eventCount: Int
}

/// Every value that each state variable takes.
package struct StateHistory: Sendable {
  /// For evaluations that read no state.
  static let empty: StateHistory = StateHistory()

  private var changes: [[(eventCount: Int, value: Value)]] = []

  /// Those of variables that each use of a component has for itself. They start with no value.
  private var localChanges: [Digest: [(eventCount: Int, value: Value)]] = [:]

  /// The events that set any variable, in order.
  package var events: [(index: Int, time: Double)] = []

  /// What terms that read nothing but state have given. The history only grows, so what
  /// holds after an event stays true. Each entry holds its term, so that no other can take its identifier.
  let results: LRUCache<MemoKey, (term: Term, value: Value)> = LRUCache(budget: 1 << 18)

  package init(variableCount: Int = 0) { changes = Array(repeating: [], count: variableCount) }

  /// Changes must be recorded in order.
  package mutating func set(_ variable: Int, to value: Value, fromEventCount count: Int) {
    changes[variable].append((count, value))
  }

  package mutating func set(local key: Digest, to value: Value, fromEventCount count: Int) {
    localChanges[key, default: []].append((count, value))
  }

  package func value(ofLocal key: Digest, afterEventCount count: Int) -> Value? {
    localChanges[key].flatMap { history in history[..<history.partitionIndex { $0.eventCount > count }].last?.value }
  }

  /// Whether it is set between the first of these counts and the last.
  func changes(_ variable: Int, within counts: Range<Int>) -> Bool {
    let history = changes[variable]
    return history[history.partitionIndex { $0.eventCount > counts.lowerBound }...].first.map {
      counts.contains($0.eventCount)
    } ?? false
  }

  package func value(of variable: Int, afterEventCount count: Int) -> Value {
    let history = changes[variable]
    return history[..<history.partitionIndex { $0.eventCount > count }].last?.value ?? .none
  }
}
