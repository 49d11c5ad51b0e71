import FlipbookCore

/// An open file, pipe or terminal whose every write is checked.
package struct OutputStream: Sendable {
  let descriptor: Int32
  /// How messages refer to it.
  let name: String

  package static var standardOutput: OutputStream { OutputStream(descriptor: 1, name: "to standard output") }
  package static var standardError: OutputStream { OutputStream(descriptor: 2, name: "to standard error") }

  package var isTerminal: Bool { isatty(descriptor) == 1 }

  /// `nil` unless this is a terminal that knows its size.
  package var columns: Int? {
    var size = winsize()
    return ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : nil
  }

  package func write(_ text: String) throws { try write(Array(text.utf8)) }

  package func write(_ bytes: [UInt8], until cancellation: Cancellation? = nil) throws {
    let code = try writeAll(bytes, to: descriptor, until: cancellation) {
      var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
      poll(&request, 1, 100)
      return true
    }
    if code != 0 { throw writeFailure(name, code: code) }
  }

  /// Some file systems report a full disk only here.
  package func close() throws(Diagnostic) {
    if closeDescriptor(descriptor) != 0, errno != EINTR { throw writeFailure(name) }
  }
}

extension OutputStream {
  /// Each write lands whole at the end of the file, even when other processes append too. A link is refused.
  package init(appendingTo path: String) throws(Diagnostic) {
    self.init(
      descriptor: open(path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0o666),
      name: "`\(path)`")
    if descriptor < 0 { throw writeFailure(name) }
  }
}

private func closeDescriptor(_ descriptor: Int32) -> Int32 { close(descriptor) }

/// Returns 0, or the error's number. `waitForRoom` says whether to go on.
func writeAll(
  _ bytes: [UInt8], to descriptor: Int32, until cancellation: Cancellation?, whenFull waitForRoom: () -> Bool
) throws(Interrupted) -> Int32 {
  let held = HeldWriteSignals()
  defer { held.release() }
  var written = 0
  while written < bytes.count {
    try cancellation?.check()
    let (count, code) = bytes[written...].withUnsafeBytes { (write(descriptor, $0.baseAddress, $0.count), errno) }
    if count >= 0 {
      written += count
    } else if code == EAGAIN {
      guard waitForRoom() else { return code }
    } else if code != EINTR {
      return code
    }
  }
  return 0
}
