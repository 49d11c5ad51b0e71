import FlipbookCore

/// Runs our own program, never a client's: it undoes what it may have inherited, runs `body` and exits with its status.
package func runAsProgram(_ body: () -> Int32) -> Never {
  signal(SIGCHLD, SIG_DFL)
  // A file would get the number of a closed stream, and then the messages that were meant for it.
  for stream: Int32 in 0...2 where fcntl(stream, F_GETFD) < 0 { _ = open("/dev/null", O_RDONLY) }
  Cancellation.endOnSignals()
  let status = body()
  // Threads that nobody waits for, such as the preview's, may still be clearing up.
  let deadline = monotonicSeconds() + 2
  while Cancellation.hasCaughtSignal, ExitDelay.isHeld, monotonicSeconds() < deadline { usleep(10_000) }
  exit(status)
}
