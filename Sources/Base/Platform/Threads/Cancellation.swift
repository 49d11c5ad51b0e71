import FlipbookCore
import Synchronization

/// A flag that long work looks at often, so that it can stop and clean up.
package final class Cancellation: Sendable {
  private let flag: Atomic<Bool> = Atomic(false)
  private let deadline: Double?

  package init() { deadline = nil }

  /// For work that nobody else can cancel: it ends when the time is up, or when a signal has been caught.
  package init(afterSeconds seconds: Double) { deadline = monotonicSeconds() + seconds }

  package static var bySignalOnly: Cancellation { Cancellation(afterSeconds: .infinity) }

  package func cancel() { flag.store(true, ordering: .relaxed) }

  package func check() throws(Interrupted) {
    if flag.load(ordering: .relaxed) { throw Interrupted() }
    guard let deadline else { return }
    try bySignal.check()
    if monotonicSeconds() > deadline { throw Interrupted() }
  }

  /// Sleeps, unless it is cancelled first.
  package func wait(seconds: Double) throws {
    let end = monotonicSeconds() + seconds
    try Monitor(()).update(
      when: { _ in
        try check()
        return monotonicSeconds() >= end
      }, then: { _ in })
  }

  /// From now on SIGINT, SIGTERM and SIGHUP set the returned flag instead of ending the process.
  /// Should the work not stop, another signal a second or more later does end it.
  package static func catchingSignals() -> Cancellation {
    ExitDelay.endsOnSignal.store(false, ordering: .sequentiallyConsistent)
    // A script's background jobs ignore SIGINT unasked, while `nohup` means it.
    handleSignals(unlessIgnored: [SIGHUP])
    return bySignal
  }

  /// From now on those signals end the process as soon as it has no temporary file.
  static func endOnSignals() {
    ExitDelay.endsOnSignal.store(true, ordering: .sequentiallyConsistent)
    handleSignals(unlessIgnored: stopSignals)
  }

  static var hasCaughtSignal: Bool { firstSignalTime.load(ordering: .sequentiallyConsistent) != 0 }

  private static func handleSignals(unlessIgnored spared: [Int32]) {
    // A handler may not run a global's initialiser, so all are touched here first.
    _ = (bySignal.flag.load(ordering: .sequentiallyConsistent), hasCaughtSignal, ExitDelay.isHeld)
    var action = sigaction()
    action.__sigaction_handler.sa_handler = { _ in
      bySignal.cancel()
      let now = monotonicSeconds()
      let first = firstSignalTime.compareExchange(expected: 0, desired: now, ordering: .sequentiallyConsistent)
      if !first.exchanged, now - first.original >= 1 { _exit(130) }
      ExitDelay.exitIfDue()
    }
    for number in stopSignals {
      var previous = sigaction()
      sigaction(number, nil, &previous)
      if !(previous.ignoresSignal && spared.contains(number)) { sigaction(number, &action, nil) }
    }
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
