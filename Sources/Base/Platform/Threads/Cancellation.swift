import FlipbookCore
import Synchronization

/// A flag that long work looks at often, so that it can stop and clean up.
package final class Cancellation: Sendable {
  private let flag: Atomic<Bool> = Atomic(false)
  private let deadline: Double?

  package init() { deadline = nil }

  /// For work that nobody else can cancel: it ends when the time is up, or when a signal has been caught.
  package init(afterSeconds seconds: Double) { deadline = monotonicSeconds() + seconds }

  package func cancel() { flag.store(true, ordering: .relaxed) }

  package func check() throws(Interrupted) {
    if flag.load(ordering: .relaxed) { throw Interrupted() }
    guard let deadline else { return }
    try bySignal.check()
    if monotonicSeconds() > deadline { throw Interrupted() }
  }

  /// From now on SIGINT, SIGTERM and SIGHUP set the returned flag instead of ending the process.
  /// Should the work not stop, another signal a second or more later does end it.
  package static func catchingSignals() -> Cancellation {
    // A handler may not run a global's initialiser, so both are touched here first.
    let cancellation = bySignal
    firstSignalTime.store(0, ordering: .relaxed)
    var action = sigaction()
    action.__sigaction_handler.sa_handler = { _ in
      bySignal.cancel()
      let now = monotonicSeconds()
      let first = firstSignalTime.compareExchange(expected: 0, desired: now, ordering: .relaxed)
      if !first.exchanged, now - first.original >= 1 { _exit(130) }
    }
    for number in stopSignals {
      var previous = sigaction()
      sigaction(number, &action, &previous)
      let isUnderNohup = number == SIGHUP && previous.ignoresSignal
      if isUnderNohup { signal(number, SIG_IGN) }
    }
    return cancellation
  }
}

private let bySignal: Cancellation = Cancellation()
private let firstSignalTime: Atomic<Double> = Atomic(0)
let stopSignals: [Int32] = [SIGINT, SIGTERM, SIGHUP]

func signalSet(_ numbers: [Int32]) -> sigset_t {
  var set = sigset_t()
  sigemptyset(&set)
  for number in numbers { sigaddset(&set, number) }
  return set
}

extension sigaction {
  /// `SIG_IGN` is the address 1, and Swift cannot compare function pointers.
  var ignoresSignal: Bool { unsafeBitCast(__sigaction_handler, to: Int.self) == 1 }
}
