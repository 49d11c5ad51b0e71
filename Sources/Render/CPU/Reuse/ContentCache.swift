import FlipbookCore
import FlipbookRaster
import Synchronization

protocol Cacheable: AnyObject {
  var byteCount: Int { get }
}

extension Shape: Cacheable {}

/// Keeps values that are a pure function of their key, a budget's worth from one frame to the next.
final class ContentCache: @unchecked Sendable {
  private struct Entry {
    let value: AnyObject
    let byteCount: Int
    var lastFrame: Int
  }

  /// A digest is a hash already, and hashing it again would take most of the time of a lookup.
  private struct Key: Hashable {
    let digest: Digest

    // swift-format-ignore: AlwaysUseLowerCamelCase, NoLeadingUnderscores
    func _rawHashValue(seed: Int) -> Int { Int(truncatingIfNeeded: digest.low) ^ seed }
  }

  private struct State {
    var entries: [Key: Entry] = [:]
    var byteCount: Int = 0
    var frame: Int = 0
    var seenBefore: Set<Key> = []
    var seenNow: Set<Key> = []
    /// Kept only until the frame ends.
    var passing: [Key] = []
    /// Whether something was turned away in this frame for want of room.
    var isCrowded: Bool = false

    mutating func sees(_ key: Digest) -> Bool {
      seenNow.insert(Key(digest: key))
      return seenBefore.contains(Key(digest: key))
    }

    mutating func remove(_ key: Key) { byteCount -= entries.removeValue(forKey: key)?.byteCount ?? 0 }
  }

  private static let entryOverhead: Int = 256
  /// Frames after which an unused value goes, so that a long film holds no more than a short one.
  private static let lifetime: Int = 32

  let budget: Int
  /// The part of the budget that is spent elsewhere. It is set between frames.
  var reserved: Int = 0
  private let lock: Mutex<Void> = Mutex(())
  @exclusivity(unchecked) private var state: State = State()

  init(budget: Int) { self.budget = budget }

  var byteCount: Int { withState { $0.byteCount } + reserved }

  /// For what is needed again within a frame: it is kept at once, and until the frame ends whatever the budget.
  func value<Value: Cacheable>(for key: Digest, make: () -> Value) -> Value {
    if let value: Value = find(key) { return value }
    let value = make()
    keep(value, for: key)
    return value
  }

  /// As `value(for:)`, but it outlasts the frame only if the frame before had it too, which a clip's picture has not.
  func passing<Value: Cacheable>(_ key: Digest, make: () -> Value) -> Value {
    if let value: Value = find(key) { return value }
    if !sees(key) { withState { $0.passing.append(Key(digest: key)) } }
    return value(for: key, make: make)
  }

  /// For what is worth keeping only if it is seen again.
  func reused<Value: Cacheable>(_ key: Digest, make: () -> Value?) -> Value? {
    if let value: Value = find(key) { return value }
    guard let value = make() else { return nil }
    if admits(key, byteCount: value.byteCount) { keep(value, for: key) }
    return value
  }

  func find<Value: Cacheable>(_ key: Digest) -> Value? {
    withState { state in
      guard let index = state.entries.index(forKey: Key(digest: key)) else { return nil }
      state.entries.values[index].lastFrame = state.frame
      return state.entries.values[index].value as? Value
    }
  }

  /// Notes the key, and tells whether the frame before had it too.
  func sees(_ key: Digest) -> Bool { budget > 0 && withState { $0.sees(key) } }

  /// Whether a value that is about to be made should be kept: only if it is seen again, so that what moves pays nothing.
  func admits(_ key: Digest, byteCount: Int) -> Bool {
    guard byteCount + Self.entryOverhead + reserved <= budget else { return false }
    return withState { state in
      guard state.sees(key) else { return false }
      if state.byteCount + byteCount + Self.entryOverhead + reserved <= budget { return true }
      state.isCrowded = true
      return false
    }
  }

  func keep(_ value: some Cacheable, for key: Digest) {
    withState { state in
      let key = Key(digest: key)
      state.remove(key)
      let entry = Entry(value: value, byteCount: value.byteCount + Self.entryOverhead, lastFrame: state.frame)
      state.entries[key] = entry
      state.byteCount += entry.byteCount
    }
  }

  func removeAll() { withState { $0 = State() } }

  /// Drops what has lain unused for long. If more must go it is the oldest, and of one age the largest.
  func endFrame() {
    withState { state in
      let room = budget - reserved
      while let key = state.passing.popLast() { state.remove(key) }
      if state.isCrowded || state.frame % 8 == 0 {
        let oldest = state.frame - (state.isCrowded ? 0 : Self.lifetime)
        for key in state.entries.compactMap({ $1.lastFrame < oldest ? $0 : nil }) { state.remove(key) }
      }
      if state.byteCount > room {
        let order = state.entries.sorted {
          ($0.value.lastFrame, $1.value.byteCount) < ($1.value.lastFrame, $0.value.byteCount)
        }
        // Some room to spare saves the next frames from sorting again.
        for (key, _) in order where state.byteCount > room / 8 * 7 { state.remove(key) }
      }
      swap(&state.seenBefore, &state.seenNow)
      state.seenNow.removeAll(keepingCapacity: true)
      state.frame = state.frame + 1
      state.isCrowded = false
    }
  }

  @inline(__always) private func withState<Value>(_ body: (inout State) -> Value) -> Value {
    lock.locked { body(&state) }
  }
}
