import Synchronization

/// Keeps the results for recent requests, in two generations: when the newer fills, the older is dropped.
final class TextCache<Value: Sendable>: Sendable {
  private struct Key: Hashable {
    let request: TextRequest

    /// Strings that are composed differently compare equal, but may shape differently.
    static func == (a: Key, b: Key) -> Bool {
      a.request == b.request
        && zip(a.request.spans, b.request.spans).allSatisfy { $0.text.utf8.elementsEqual($1.text.utf8) }
    }
  }

  private struct Generations {
    var newer: [Key: Value] = [:]
    var older: [Key: Value] = [:]
    var cost: Int = 0
  }

  /// Of each generation, in bytes of text. Shaped, a byte takes about 150.
  private let budget: Int
  private let generations: Mutex<Generations> = Mutex(Generations())

  init(budget: Int = 150_000) { self.budget = budget }

  func value(for request: TextRequest, make: () -> Value) -> Value {
    let key = Key(request: request)
    if let recent = generations.withLock({ $0.newer[key] }) { return recent }
    let value = generations.withLock { $0.older[key] } ?? make()
    // A text over the budget is kept too, and counts for little enough that a few of its widths fit together.
    let cost = min(request.spans.reduce(4) { $0 + 1 + $1.text.utf8.count }, budget / 2)
    generations.withLock {
      if $0.cost + cost > budget { $0 = Generations(older: $0.newer) }
      $0.newer[key] = value
      $0.cost += cost
    }
    return value
  }
}
