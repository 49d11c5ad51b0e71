import FlipbookCore

/// A file that may be too large for memory, read a part at a time and from any thread.
package final class OpenFile: Sendable {
  private let descriptor: Int32
  private let path: String

  /// A pipe or device is refused, since reading one may never end.
  package init(reading path: String) throws(Diagnostic) {
    FileWatch.note(.contents(path: path))
    func irregular() -> Diagnostic {
      readFailure(path, "it is not a regular file", hint: "name a file, not a folder, pipe or device")
    }
    // Merely opening a device can set it going.
    if let status = fileStatus(path), status.st_mode & S_IFMT != S_IFREG { throw irregular() }
    let descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
    guard descriptor >= 0 else {
      throw readFailure(path, errorText(errno), hint: "check the name, the folder and the file's permissions")
    }
    var status = stat()
    guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
      close(descriptor)
      throw irregular()
    }
    self.descriptor = descriptor
    self.path = path
  }

  private init(descriptor: Int32, path: String) {
    self.descriptor = descriptor
    self.path = path
  }

  deinit { close(descriptor) }

  /// An empty file to append to. It has no name, so nothing is left of it however the process ends.
  package static func temporary() throws(Diagnostic) -> OpenFile {
    let claim = try temporaryClaim(for: "a temporary file")
    defer { withExtendedLifetime(claim) { _ = unlink(claim.path) } }
    let descriptor = open(claim.path, O_RDWR | O_APPEND | O_CLOEXEC)
    guard descriptor >= 0 else { throw writeFailure("a temporary file") }
    return OpenFile(descriptor: descriptor, path: claim.path)
  }

  /// Hands `body` a path to this very file, beside which a library finds no others.
  package func withLonePath<Value>(_ body: (String) -> Value) -> Value {
    withExtendedLifetime(self) { body("/proc/self/fd/\(descriptor)") }
  }

  package var size: Int {
    var status = stat()
    return fstat(descriptor, &status) == 0 ? Int(status.st_size) : 0
  }

  package func allBytes() throws(Diagnostic) -> [UInt8] { try bytes(in: 0..<size) }

  /// What lies beyond the end is left out.
  package func bytes(in range: Range<Int>) throws(Diagnostic) -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: range.count)
    var filled = 0
    while filled < bytes.count {
      let offset = off_t(range.lowerBound + filled)
      let count = bytes[filled...].withUnsafeMutableBytes { pread(descriptor, $0.baseAddress, $0.count, offset) }
      if count == 0 { break }
      if count < 0, errno != EINTR { throw readFailure(path, errorText(errno), hint: "check the disk") }
      filled += max(count, 0)
    }
    bytes.removeLast(bytes.count - filled)
    return bytes
  }

  package func append(_ bytes: [UInt8]) throws {
    try OutputStream(descriptor: descriptor, name: "the temporary file `\(path)`").write(bytes)
  }
}
