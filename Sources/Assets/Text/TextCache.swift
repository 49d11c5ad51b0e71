import FlipbookCore

/// Keeps the results for recent requests.
final class TextCache<Value: Sendable>: Sendable {
  private struct Key: Hashable {
    let request: TextRequest

    /// Strings that are composed differently compare equal, but may shape differently.
    static func == (a: Key, b: Key) -> Bool {
      a.request == b.request
        && zip(a.request.spans, b.request.spans).allSatisfy { $0.text.utf8.elementsEqual($1.text.utf8) }
    }
  }

  /// In bytes of text. Shaped, a byte takes about 150.
  private let budget: Int
  private let recent: LRUCache<Key, Value>

  init(budget: Int = 300_000) {
    self.budget = budget
    recent = LRUCache(budget: budget)
  }

  func value(for request: TextRequest, make: () -> Value) -> Value {
    // A text over the budget is kept too, and counts for little enough that a few of its widths fit together.
    func cost(_: Value) -> Int { min(request.spans.reduce(4) { $0 + 1 + $1.text.utf8.count }, budget / 4) }
    return recent.value(for: Key(request: request), cost: cost, make: make)
  }
}
