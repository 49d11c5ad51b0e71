import FlipbookCore

/// Another program, started without a shell, that we feed and whose complaints we keep. Use it from one thread.
///
/// It has its own process group: Ctrl-C reaches us alone, and stopping it also stops whatever it has started.
package final class Subprocess {
  package enum Ending: Equatable, Sendable, CustomStringConvertible {
    case exited(status: Int32)
    case killed(signal: Int32)

    package var description: String {
      switch self {
      case .exited(let status): "exited with status \(status)"
      case .killed(let signal): "was killed by signal \(signal) (\(String(cString: strsignal(signal))))"
      }
    }
  }

  private let process: pid_t
  private let cancellation: Cancellation
  /// Our ends of the pipes; -1 once closed, which `poll` passes over.
  private var input: Int32
  private var errors: Int32
  private var errorBytes: [UInt8] = []
  private var ending: Ending?

  /// `program` is a path, or a name to look for in `PATH`. Its standard output is discarded.
  /// `environment` adds to ours.
  package init(
    _ program: String, arguments: [String], environment: [String: String] = [:], until cancellation: Cancellation
  ) throws(Diagnostic) {
    self.cancellation = cancellation
    ignoreWriteSignals()
    (process, input, errors) = try spawn(program, arguments: arguments, environment: environment)
  }

  deinit { stop() }

  /// The last 16 KB of its standard error.
  package var errorOutput: String { String(decoding: errorBytes, as: UTF8.self) }

  /// False if the program has stopped reading.
  package func write(_ bytes: [UInt8]) throws(Interrupted) -> Bool {
    try writeAll(bytes, to: input, until: cancellation) { awaitPipes(milliseconds: 100) } == 0
  }

  /// Ends its input and waits for it to exit.
  package func finish() throws(Interrupted) -> Ending {
    closePipe(&input)
    while true {
      if let ending { return ending }
      try cancellation.check()
      awaitPipes(milliseconds: errors < 0 ? 1 : 50)
      reap(options: WNOHANG)
    }
  }

  /// Kills it if it still runs.
  package func stop() {
    if ending == nil { kill(-process, SIGKILL) }
    while ending == nil { reap(options: 0) }
    closePipe(&input)
    closePipe(&errors)
  }

  private func reap(options: Int32) {
    var status: Int32 = 0
    let found = waitpid(process, &status, options)
    if found == 0 || (found < 0 && errno == EINTR) { return }
    ending = status & 0x7F == 0 ? .exited(status: status >> 8 & 0xFF) : .killed(signal: status & 0x7F)
    drainErrors()
  }

  /// Every wait reads standard error too; otherwise a talkative program and we would each wait for the other.
  private func awaitPipes(milliseconds: Int32) {
    var requests = [
      pollfd(fd: input, events: Int16(POLLOUT), revents: 0), pollfd(fd: errors, events: Int16(POLLIN), revents: 0),
    ]
    poll(&requests, 2, milliseconds)
    if requests[1].revents != 0 { drainErrors() }
  }

  private func drainErrors() {
    guard errors >= 0 else { return }
    var chunk = [UInt8](repeating: 0, count: 65536)
    let count = read(errors, &chunk, chunk.count)
    if count == 0 { closePipe(&errors) }
    errorBytes = (errorBytes + chunk.prefix(max(count, 0))).suffix(16384)
  }

  private func closePipe(_ descriptor: inout Int32) {
    if descriptor >= 0 { close(descriptor) }
    descriptor = -1
  }
}
