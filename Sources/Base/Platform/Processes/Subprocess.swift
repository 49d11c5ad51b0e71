import FlipbookCore

/// Another program, started without a shell, that we feed or read, and whose complaints we keep. Use it from one thread.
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

  /// Which of its standard input and output is our pipe. The other is `/dev/null`.
  package enum Flow: Sendable {
    case toProgram, fromProgram
  }

  private let process: pid_t
  private let flow: Flow
  private let cancellation: Cancellation
  /// Our ends of the pipes; -1 once closed, which `poll` passes over.
  private var data: Int32
  private var errors: Int32
  private var errorBytes: [UInt8] = []
  private var ending: Ending?

  /// `program` is a path, or a name to look for in `PATH`. `environment` adds to ours.
  package init(
    _ program: String, arguments: [String], environment: [String: String] = [:], flow: Flow = .toProgram,
    until cancellation: Cancellation
  ) throws(Diagnostic) {
    (self.flow, self.cancellation) = (flow, cancellation)
    (process, data, errors) = try spawn(program, arguments: arguments, environment: environment, flow: flow)
  }

  deinit { stop() }

  /// The last 16 KB of its standard error.
  package var errorOutput: String { String(decoding: errorBytes, as: UTF8.self) }

  /// False if the program has stopped reading.
  package func write(_ bytes: [UInt8]) throws(Interrupted) -> Bool {
    try writeAll(bytes, to: data, until: cancellation) { awaitPipes(milliseconds: 100) } == 0
  }

  /// The next bytes of its output: fewer than `count` only at the end.
  package func read(count: Int) throws(Interrupted) -> [UInt8] {
    let bytes = [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      while filled < count, let start = buffer.baseAddress, (try? cancellation.check()) != nil {
        let received = readDescriptor(data, start + filled, count - filled)
        if received > 0 {
          filled += received
        } else if received < 0, errno == EAGAIN || errno == EINTR {
          awaitPipes(milliseconds: 100)
        } else {
          break
        }
      }
    }
    try cancellation.check()
    return bytes
  }

  /// The whole lines of standard error since the last call. None is lost if the flow is from the program.
  package func takeErrorLines() -> [String] {
    while drainErrors() {}
    let end = errorBytes.lastIndex(of: 10).map { $0 + 1 } ?? 0
    defer { errorBytes.removeFirst(end) }
    return errorBytes[..<end].split(separator: 10).map { String(decoding: $0, as: UTF8.self) }
  }

  /// Closes the pipe and waits for it to exit.
  package func finish() throws(Interrupted) -> Ending {
    closePipe(&data)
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
    closePipe(&data)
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
      pollfd(fd: data, events: Int16(flow == .toProgram ? POLLOUT : POLLIN), revents: 0),
      pollfd(fd: errors, events: Int16(POLLIN), revents: 0),
    ]
    poll(&requests, 2, milliseconds)
    if requests[1].revents != 0 { drainErrors() }
  }

  /// Whether there was anything to read.
  @discardableResult
  private func drainErrors() -> Bool {
    guard errors >= 0 else { return false }
    var chunk = [UInt8](repeating: 0, count: 65536)
    let count = readDescriptor(errors, &chunk, chunk.count)
    if count == 0 { closePipe(&errors) }
    errorBytes += chunk.prefix(max(count, 0))
    if flow == .toProgram { errorBytes = errorBytes.suffix(16384) }
    return count > 0
  }

  private func closePipe(_ descriptor: inout Int32) {
    if descriptor >= 0 { close(descriptor) }
    descriptor = -1
  }
}

private func readDescriptor(_ descriptor: Int32, _ target: UnsafeMutableRawPointer, _ count: Int) -> Int {
  read(descriptor, target, count)
}
