import Synchronization

/// Keeps the values that were used last, within a budget of their costs. The very last is kept whatever its cost.
package final class LRUCache<Key: Hashable & Sendable, Value: Sendable>: Sendable {
  private struct Contents {
    var entries: [Key: (value: Value, cost: Int, lastUse: Int)] = [:]
    var cost: Int = 0
    var clock: Int = 0
    /// The entries as they were when last sorted, oldest last. One that has been used since is passed over.
    var victims: [(key: Key, lastUse: Int)] = []

    mutating func evictOldest() -> Value? {
      if victims.isEmpty { victims = entries.map { ($0, $1.lastUse) }.sorted { $0.lastUse > $1.lastUse } }
      guard let victim = victims.popLast(), entries[victim.key]?.lastUse == victim.lastUse else { return nil }
      return remove(victim.key)
    }

    mutating func remove(_ key: Key) -> Value? {
      let entry = entries.removeValue(forKey: key)
      cost -= entry?.cost ?? 0
      return entry?.value
    }
  }

  private let budget: Int
  private let contents: Mutex<Contents> = Mutex(Contents())

  package init(budget: Int) { self.budget = budget }

  package var values: [Value] { contents.withLock { $0.entries.values.map(\.value) } }

  package subscript(key: Key) -> Value? {
    contents.withLock { contents in
      guard let index = contents.entries.index(forKey: key) else { return nil }
      contents.clock += 1
      let now = contents.clock
      contents.entries.values[index].lastUse = now
      return contents.entries.values[index].value
    }
  }

  package func keep(_ value: Value, for key: Key, cost: Int = 1) {
    // They are freed outside the lock, since a large tree takes a while.
    let evicted = contents.withLock { contents in
      var evicted = [contents.remove(key)]
      while contents.cost + cost > budget, !contents.entries.isEmpty { evicted.append(contents.evictOldest()) }
      contents.clock += 1
      contents.cost += cost
      let now = contents.clock
      contents.entries[key] = (value, cost, now)
      return evicted
    }
    withExtendedLifetime(evicted) {}
  }

  /// As the next, where the cost is known beforehand.
  package func value<Failure: Error>(for key: Key, costing cost: Int, make: () throws(Failure) -> Value) throws(Failure)
    -> Value
  {
    try value(for: key, cost: { _ in cost }, make: make)
  }

  /// Returns the value that is kept, or makes and keeps it. Threads that miss at the same time each make it.
  package func value<Failure: Error>(for key: Key, cost: (Value) -> Int = { _ in 1 }, make: () throws(Failure) -> Value)
    throws(Failure) -> Value
  {
    if let known = self[key] { return known }
    let value = try make()
    keep(value, for: key, cost: cost(value))
    return value
  }
}
