import FlipbookCore

/// Another program, started without a shell, that we feed or read, and whose complaints we keep. Use it from one thread.
///
/// It has its own process group: Ctrl-C reaches us alone, and stopping it also stops whatever it has started.
/// It is stopped when it stalls, and never outlives this process.
package final class Subprocess {
  package enum Ending: Equatable, Sendable, CustomStringConvertible {
    case exited(status: Int32)
    case killed(signal: Int32)
    case stalled(seconds: Double)

    package var description: String {
      switch self {
      case .exited(let status): "exited with status \(status)"
      case .killed(let signal): "was killed by signal \(signal) (\(String(cString: strsignal(signal))))"
      case .stalled(let seconds): "did no work for \(seconds.plainText) s and was stopped"
      }
    }

    /// `nil` unless the ending itself says what to do.
    package var hint: String? {
      guard case .stalled = self else { return nil }
      return "check the disks that it uses; if it may rest that long, raise `\(Subprocess.patienceVariable)`"
    }
  }

  /// Which of its standard input and output is our pipe. The other is `/dev/null`.
  package enum Flow: Sendable {
    case toProgram, fromProgram
  }

  private static let patienceVariable: String = "FLIPBOOK_STALL_SECONDS"
  package static let usualPatience: Double =
    environmentVariable(patienceVariable).flatMap { Double($0) }.flatMap { $0 > 0 ? $0 : nil } ?? 30

  private let process: pid_t
  private let flow: Flow
  private let cancellation: Cancellation
  /// Our ends of the pipes; -1 once closed, which `poll` passes over.
  private var data: Int32
  private var errors: Int32
  private var lifeline: Int32
  private var watch: StallWatch
  private var errorBytes: [UInt8] = []
  private var ending: Ending?

  /// `program` is a path, or a name to look for in `PATH`. `environment` adds to ours. `patience` is how many seconds
  /// it may keep us waiting without doing any work.
  package init(
    _ program: String, arguments: [String], environment: [String: String] = [:], flow: Flow = .toProgram,
    patience: Double = usualPatience, until cancellation: Cancellation
  ) throws(Diagnostic) {
    self.flow = flow
    self.cancellation = cancellation
    (process, data, errors, lifeline) = try spawn(program, arguments: arguments, environment: environment, flow: flow)
    watch = StallWatch(group: process, patience: patience)
  }

  deinit { stop() }

  /// Its standard error, of which a program that we feed keeps only the last 16 KB.
  package var errorOutput: String { String(decoding: errorBytes, as: UTF8.self) }

  /// False if the program has stopped reading.
  package func write(_ bytes: [UInt8]) throws(Interrupted) -> Bool {
    watch.reset()
    return try writeAll(bytes, to: data, until: cancellation) { awaitPipes(milliseconds: 100) } == 0
  }

  /// The next bytes of its output: fewer than `count` only at the end.
  package func read(count: Int) throws(Interrupted) -> [UInt8] {
    watch.reset()
    let bytes = [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      while filled < count, let start = buffer.baseAddress, (try? cancellation.check()) != nil {
        let received = readDescriptor(data, start + filled, count - filled)
        if received > 0 {
          filled += received
        } else if received < 0, errno == EAGAIN || errno == EINTR {
          guard awaitPipes(milliseconds: 100) else { break }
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
    watch.reset()
    while true {
      if let ending { return ending }
      try cancellation.check()
      if awaitPipes(milliseconds: errors < 0 ? 1 : 50) { reap(options: WNOHANG) }
    }
  }

  /// Kills it if it still runs.
  package func stop() {
    if ending == nil { kill(-process, SIGKILL) }
    while ending == nil { reap(options: 0) }
    closePipe(&data)
    closePipe(&errors)
    closePipe(&lifeline)
  }

  private func reap(options: Int32) {
    var status: Int32 = 0
    let found = waitpid(process, &status, options)
    if found == 0 || (found < 0 && errno == EINTR) { return }
    ending = status & 0x7F == 0 ? .exited(status: status >> 8 & 0xFF) : .killed(signal: status & 0x7F)
    drainErrors()
  }

  /// Every wait reads standard error too; otherwise a talkative program and we would each wait for the other.
  /// False if it has stalled, and so has been stopped.
  private func awaitPipes(milliseconds: Int32) -> Bool {
    var requests = [
      pollfd(fd: data, events: Int16(flow == .toProgram ? POLLOUT : POLLIN), revents: 0),
      pollfd(fd: errors, events: Int16(POLLIN), revents: 0),
    ]
    let start = monotonicSeconds()
    poll(&requests, 2, milliseconds)
    if requests[1].revents != 0 { drainErrors() }
    if requests[0].revents != 0 { watch.reset() }
    guard watch.hasStalled(afterWaiting: min(monotonicSeconds() - start, 0.1)) else { return true }
    stop()
    ending = .stalled(seconds: watch.patience)
    return false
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
