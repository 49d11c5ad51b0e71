import FlipbookCore

protocol Cacheable: AnyObject {
  var byteCount: Int { get }
}

/// Keeps values that are a pure function of their key. Within a frame it keeps all; between frames, a budget's worth.
final class ContentCache {
  private struct Entry {
    let value: any Cacheable
    var lastUse: Int
  }

  private static let entryOverhead: Int = 256

  private let budget: Int
  private var entries: [Digest: Entry] = [:]
  private var clock: Int = 0
  private(set) var byteCount: Int = 0

  init(budget: Int) { self.budget = budget }

  func value<Value: Cacheable>(for key: Digest, make: () -> Value) -> Value {
    clock += 1
    if let value = entries[key]?.value as? Value {
      entries[key]?.lastUse = clock
      return value
    }
    let value = make()
    entries[key] = Entry(value: value, lastUse: clock)
    byteCount += value.byteCount + Self.entryOverhead
    return value
  }

  /// Drops what has lain unused longest, with some room to spare so that the next frames need not sort again.
  func trim() {
    guard byteCount > budget else { return }
    for (key, entry) in entries.sorted(by: { $0.value.lastUse < $1.value.lastUse }) where byteCount > budget / 8 * 7 {
      entries[key] = nil
      byteCount -= entry.value.byteCount + Self.entryOverhead
    }
  }
}
