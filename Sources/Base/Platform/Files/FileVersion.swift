import FlipbookCore
import Synchronization

/// A file as it stood at one moment, by which a later change is noticed.
package struct FileVersion: Sendable {
  /// A file up to this size is compared by its content, so saving or touching it without an edit is no change.
  private static let comparedSize: Int = 1 << 20

  private let path: String
  private let stamp: Digest?
  private let content: Digest?

  package init(ofFile path: String) {
    self.path = path
    stamp = fileStatus(path)?.stamp
    content = Self.content(ofFile: path)
  }

  package func requireCurrent() throws(Diagnostic) {
    guard fileStatus(path)?.stamp != stamp, Self.content(ofFile: path) != content else { return }
    throw Diagnostic(
      rule: "input-changed", "`\(path)` changed during the render",
      hint: "render again; to go on editing meanwhile, render a copy of the project")
  }

  /// A larger file goes by its identity, size and time of writing, which a new link or permission leaves alone.
  private static func content(ofFile path: String) -> Digest? {
    guard let status = fileStatus(path) else { return nil }
    if let bytes = try? readFile(at: path, limit: comparedSize) { return Digest().adding(bytes: bytes) }
    return Digest().adding(bits: UInt64(status.st_ino)).adding(Int(status.st_size)).adding(status.st_mtim.tv_sec)
      .adding(status.st_mtim.tv_nsec)
  }
}

/// The versions of the files that a render, or all rows of a batch, have read.
package final class InputVersions: Sendable {
  private let versions: Mutex<[String: FileVersion]> = Mutex([:])

  package init() {}

  /// Throws if one of the files has changed since it was first given here.
  package func requireCurrent(_ paths: [String]) throws(Diagnostic) {
    try versions.withLock { versions throws(Diagnostic) in
      for path in paths {
        if let version = versions[path] {
          try version.requireCurrent()
        } else {
          versions[path] = FileVersion(ofFile: path)
        }
      }
    }
  }
}
