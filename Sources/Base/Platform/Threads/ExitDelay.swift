import FlipbookCore
import Synchronization

/// While one exists there is something to clear up, and a signal does not end the program.
final class ExitDelay: Sendable {
  private static let count: Atomic<Int> = Atomic(0)
  /// Cleared once a command catches signals, and so ends by itself.
  static let endsOnSignal: Atomic<Bool> = Atomic(false)

  static var isHeld: Bool { count.load(ordering: .sequentiallyConsistent) > 0 }

  init() { Self.count.add(1, ordering: .sequentiallyConsistent) }

  deinit {
    Self.count.subtract(1, ordering: .sequentiallyConsistent)
    Self.exitIfDue()
  }

  /// A signal handler may call it.
  static func exitIfDue() {
    guard !isHeld, Cancellation.hasCaughtSignal, endsOnSignal.load(ordering: .sequentiallyConsistent) else { return }
    _exit(130)
  }
}
