import FlipbookCore

/// A hidden sibling of a file, which takes that file's name only when it is whole. Commit it or discard it.
package struct PendingFile: Sendable {
  /// Where to write, by `write` or through another program.
  package let temporaryPath: String
  private let path: String
  private let name: String
  private let madeFolders: [String]

  /// Makes missing folders. If `path` is a link, `followingLink` replaces the file it leads to, not the link.
  package init(replacing path: String, followingLink: Bool) throws(Diagnostic) {
    name = "`\(path)`"
    let kind = fileKind(at: path)
    guard kind != .folder, kind != .special else {
      throw Diagnostic(
        rule: "unwritable-output", "cannot write \(name): it is not a regular file",
        hint: "name a file, not a folder, pipe or device")
    }
    self.path = followingLink ? canonicalPath(path) ?? path : path
    madeFolders = kind == nil ? try makeFolders(resolvePath("", besideFile: path)) : []
    temporaryPath = resolvePath(
      ".flipbook-\(String(UInt64.random(in: 0 ... .max), radix: 36)).tmp", besideFile: self.path)
    let descriptor = open(temporaryPath, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else {
      let failure = writeFailure(name)
      removeEmptyFolders(madeFolders)
      throw failure
    }
    close(descriptor)
  }

  /// Whether a file has such a name as `temporaryPath` ends in.
  package static func isTemporary(_ name: String) -> Bool { name.hasPrefix(".flipbook-") && name.hasSuffix(".tmp") }

  /// Adds to what has been written.
  package func write(_ bytes: [UInt8]) throws {
    let stream = OutputStream(descriptor: open(temporaryPath, O_WRONLY | O_APPEND | O_CLOEXEC), name: name)
    guard stream.descriptor >= 0 else { throw writeFailure(name) }
    let outcome = Result { try stream.write(bytes) }
    try stream.close()
    try outcome.get()
  }

  /// The new file keeps the permissions of the one it replaces.
  package func commit() throws(Diagnostic) {
    if let earlier = fileStatus(path) { chmod(temporaryPath, earlier.st_mode & 0o777) }
    guard rename(temporaryPath, path) == 0 else { throw writeFailure(name) }
  }

  package func discard() {
    unlink(temporaryPath)
    removeEmptyFolders(madeFolders)
  }
}

/// Writes a whole file or, on any failure, leaves things as they were.
package func writeFile(_ bytes: [UInt8], to path: String, followingLink: Bool = true) throws {
  let file = try PendingFile(replacing: path, followingLink: followingLink)
  do {
    try file.write(bytes)
    try file.commit()
  } catch {
    file.discard()
    throw error
  }
}
