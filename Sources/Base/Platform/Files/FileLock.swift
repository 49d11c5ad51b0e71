import FlipbookCore

/// Marks some numbers in a file as taken, for other threads and processes to see. The system frees them however this
/// process ends.
package final class FileLock: Sendable {
  package enum Outcome {
    case taken(FileLock)
    case heldByAnother
    /// The file system has no locks.
    case unknown
  }

  /// No file is this long, so the lock hinders no write even where locks are enforced, as on SMB.
  private static let origin: Int = 1 << 60
  /// Linux's F_OFD_SETLK, whose locks belong to one opening of a file rather than to a process.
  private static let setLock: Int32 = 37

  private let descriptor: Int32

  private init(descriptor: Int32) { self.descriptor = descriptor }

  deinit {
    // A program that another thread is starting shares the descriptor for a moment, so closing is not enough.
    _ = set(F_UNLCK, on: 0..<Self.origin)
    close(descriptor)
  }

  /// Makes the file if it is missing. `numbers` is not empty.
  package static func take(_ numbers: Range<Int>, in path: String) throws(Diagnostic) -> Outcome {
    while true {
      let descriptor = open(path, O_WRONLY | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0o666)
      guard descriptor >= 0 else { throw writeFailure("`\(path)`") }
      if let outcome = take(numbers, of: descriptor, at: path) { return outcome }
    }
  }

  /// Takes the descriptor over. `nil` if its file has lost that name meanwhile.
  static func take(_ numbers: Range<Int>, of descriptor: Int32, at path: String) -> Outcome? {
    let lock = FileLock(descriptor: descriptor)
    let code = lock.set(F_WRLCK, on: numbers)
    guard code == 0 else { return code == EAGAIN || code == EACCES ? .heldByAnother : .unknown }
    var own = stat()
    guard fstat(descriptor, &own) == 0 else { return .unknown }
    return fileStatus(path).map { $0.st_ino == own.st_ino } == true ? .taken(lock) : nil
  }

  /// Returns 0, or the error's number.
  private func set(_ type: Int32, on numbers: Range<Int>) -> Int32 {
    var request = flock(
      l_type: Int16(type), l_whence: Int16(SEEK_SET), l_start: Self.origin + numbers.lowerBound, l_len: numbers.count,
      l_pid: 0)
    return fcntl(descriptor, Self.setLock, &request) == 0 ? 0 : errno
  }
}
