import FlipbookCore
import Synchronization

/// A new, empty, hidden file, locked while this object lives. One whose lock is free was left by a process that was
/// killed, and the next claim in that folder removes it.
final class Claim: Sendable {
  private static let prefix: String = ".flipbook-"
  private static let suffix: String = ".tmp"
  /// A folder of the file's name and this belongs to it.
  static let folderSuffix: String = ".d"

  /// Some network file systems keep each machine's locks apart, so a name says which machine made it.
  private static let ownPrefix: String =
    prefix + hexDigits(of: Digest().adding(systemText(at: "/proc/sys/kernel/random/boot_id")).low).prefix(8) + "-"
  /// For how many seconds another machine's file must have been left alone.
  private static let foreignAge: Int = 86_400
  /// A folder is listed once a minute at most, however many frames or rows go to it.
  private static let cleared: Mutex<(since: Double, folders: Set<String>)> = Mutex((0, []))

  let path: String
  private let lock: FileLock?
  private let delay: ExitDelay

  /// `folder` is empty or ends in a slash. `name` is for messages.
  init(inFolder folder: String, permissions: mode_t, for name: String) throws(Diagnostic) {
    Self.removeLeftovers(inFolder: folder)
    let delay = ExitDelay()
    var claimed: (path: String, lock: FileLock?)?
    while claimed == nil {
      let path = folder + Self.ownPrefix + Self.hexDigits(of: .random(in: 0 ... .max)) + Self.suffix
      let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions)
      guard descriptor >= 0 else { throw writeFailure(name) }
      switch FileLock.take(0..<1, of: descriptor, at: path) {
      case .taken(let lock)?: claimed = (path, lock)
      case .unknown?: claimed = (path, nil)
      // Another process has taken it for a leftover before we could lock it.
      case .heldByAnother?, nil: break
      }
    }
    path = claimed?.path ?? ""
    lock = claimed?.lock
    self.delay = delay
  }

  /// Nobody would choose such a name for a file of their own.
  static func isName(_ name: String) -> Bool {
    guard name.hasPrefix(prefix), name.hasSuffix(suffix) else { return false }
    let parts = name.dropFirst(prefix.count).dropLast(suffix.count).split(separator: "-")
    return parts.map(\.count) == [8, 16] && parts.joined().allSatisfy(\.isHexDigit)
  }

  private static func hexDigits(of number: UInt64) -> String { String(number | 1 << 63, radix: 16) }

  static func removeFolder(of path: String) {
    var status = stat()
    let folder = path + folderSuffix
    guard lstat(folder, &status) == 0, status.st_mode & S_IFMT == S_IFDIR, status.st_uid == geteuid() else { return }
    try? removeFiles(inFolder: folder + "/") { _ in true }
  }

  private static func removeLeftovers(inFolder folder: String) {
    let isDue = cleared.withLock { cleared in
      if monotonicSeconds() - cleared.since > 60 { cleared = (monotonicSeconds(), []) }
      return cleared.folders.insert(folder).inserted
    }
    guard isDue else { return }
    FileWatch.current.withValue(nil) {
      _ = try? forEachName(inFolder: folder + ".") { name in
        if PendingFile.isTemporary(name) { removeIfLeft(folder + name, isLocal: name.hasPrefix(ownPrefix)) }
      }
    }
  }

  private static func removeIfLeft(_ path: String, isLocal: Bool) {
    var status = stat()
    guard lstat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG, status.st_uid == geteuid(),
      isLocal || time(nil) - status.st_mtim.tv_sec > foreignAge,
      case let descriptor = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC), descriptor >= 0,
      case .taken(let lock)? = FileLock.take(0..<1, of: descriptor, at: path)
    else { return }
    withExtendedLifetime(lock) {
      removeFolder(of: path)
      unlink(path)
    }
  }
}
