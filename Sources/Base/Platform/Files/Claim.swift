import FlipbookCore
import Synchronization

/// A new, empty, hidden file, locked while this object lives. One whose lock is free was left by a process that was
/// killed, and the next claim in that folder removes it.
final class Claim: Sendable {
  static let prefix: String = ".flipbook-"
  static let suffix: String = ".tmp"
  /// A folder of the file's name and this belongs to it.
  static let folderSuffix: String = ".d"

  /// Some network file systems keep each machine's locks apart, so a name says which machine made it.
  private static let ownPrefix: String =
    prefix + String(Digest().adding(systemText(at: "/proc/sys/kernel/random/boot_id")).low >> 32, radix: 36) + "-"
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
      let path = folder + Self.ownPrefix + String(UInt64.random(in: 0 ... .max), radix: 36) + Self.suffix
      let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions)
      guard descriptor >= 0 else { throw writeFailure(name) }
      switch FileLock.take(0..<1, of: descriptor, at: path) {
      case .taken(let lock)?: claimed = (path, lock)
      case .unknown?: claimed = (path, nil)
      // Another process has taken it for a leftover before we could lock it.
      case .heldByAnother?, nil: break
      }
    }
    (path, lock, self.delay) = (claimed?.path ?? "", claimed?.lock, delay)
  }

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
