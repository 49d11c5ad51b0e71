import FlipbookCore

/// Makes a closed pipe and the file size limit errors of `write`; by default they kill the process without a word.
/// It holds for this thread alone, since the process may be a client's.
struct HeldWriteSignals {
  private static let numbers: [Int32] = [SIGPIPE, SIGXFSZ]

  private var previous: sigset_t = sigset_t()

  init() {
    var blocked = signalSet(Self.numbers)
    pthread_sigmask(SIG_BLOCK, &blocked, &previous)
  }

  /// Drops those that were raised meanwhile.
  func release() {
    var pending = sigset_t()
    var previous = previous
    sigpending(&pending)
    for number in Self.numbers where sigismember(&pending, number) == 1 {
      var one = signalSet([number])
      var noWait = timespec()
      sigtimedwait(&one, nil, &noWait)
    }
    pthread_sigmask(SIG_SETMASK, &previous, nil)
  }
}

/// While SIGCHLD is ignored the system throws exit statuses away, and a program that failed would seem to have worked.
func requireExitStatus(of program: String) throws(Diagnostic) {
  var onExit = sigaction()
  sigaction(SIGCHLD, nil, &onExit)
  guard onExit.ignoresSignal || onExit.sa_flags & SA_NOCLDWAIT != 0 else { return }
  throw Diagnostic(
    rule: "program-failed", "cannot run `\(program)`: this process ignores SIGCHLD, so a failure would go unseen",
    hint: "give SIGCHLD its default action")
}
