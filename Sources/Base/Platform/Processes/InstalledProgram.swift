import FlipbookCore

/// A file that can be run.
package struct InstalledProgram: Sendable {
  package let path: String
  /// Changes when the file is replaced, and is known without running it.
  package let identity: Digest

  package init?(at path: String) {
    guard let status = fileStatus(path), status.st_mode & S_IFMT == S_IFREG, access(path, X_OK) == 0 else { return nil }
    self.path = path
    identity = Digest().adding(canonicalPath(path) ?? path).adding(Int(status.st_size)).adding(status.st_mtim.tv_sec)
      .adding(status.st_mtim.tv_nsec)
  }

  /// The first in these folders.
  package init?(named name: String, in folders: [String]) {
    guard let found = folders.lazy.compactMap({ InstalledProgram(at: $0 + "/" + name) }).first else { return nil }
    self = found
  }

  /// The folders of `PATH`. Relative ones are left out, so that a scene's own folder supplies no program.
  package static var searchFolders: [String] {
    (environmentVariable("PATH") ?? "/usr/local/bin:/usr/bin:/bin").split(separator: ":").map(String.init)
      .filter { $0.hasPrefix("/") }
  }
}
