import FlipbookCore
import Synchronization

/// Loads each named thing once, failures included. Threads that want the same one wait for it; others do not.
package final class Memo<Value: Sendable>: Sendable {
  private final class Slot: Sendable {
    let result: Mutex<Result<Value, Diagnostic>?> = Mutex(nil)
  }

  private let slots: Mutex<[String: Slot]> = Mutex([:])
  private let inherited: [String: Slot]

  /// Takes over what `earlier` was asked for. Only what is asked for again is passed on, so a chain stays small.
  package init(after earlier: Memo? = nil) { inherited = earlier?.slots.withLock { $0 } ?? [:] }

  /// All that have been asked for.
  package var values: [Value] {
    slots.withLock { Array($0.values) }.compactMap { try? $0.result.withLock { $0 }?.get() }
  }
  package var names: [String] { slots.withLock { Array($0.keys) } }

  package func value(for name: String, load: () throws(Diagnostic) -> Value) throws(Diagnostic) -> Value {
    let slot = slots.withLock { slots in
      if let slot = slots[name] { return slot }
      let slot = inherited[name] ?? Slot()
      slots[name] = slot
      return slot
    }
    let result = slot.result.withLock { stored in
      let result = stored ?? Result(catching: load)
      stored = result
      return result
    }
    return try result.get()
  }
}
