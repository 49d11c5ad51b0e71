import FlipbookCore

/// A hidden sibling of a file, which takes that file's name only when it is whole. Commit it or discard it.
package struct PendingFile: Sendable {
  private let claim: Claim
  private let path: String
  private let name: String
  private let madeFolders: [String]

  /// Makes missing folders. If `path` is a link, `followingLink` replaces the file it leads to, not the link.
  package init(replacing path: String, followingLink: Bool) throws(Diagnostic) {
    name = "`\(path)`"
    try requireReplaceable(path)
    self.path = followingLink ? canonicalPath(path) ?? path : path
    let madeFolders = fileKind(at: path) == nil ? try makeFolders(resolvePath("", besideFile: path)) : []
    self.madeFolders = madeFolders
    do {
      claim = try Claim(inFolder: resolvePath("", besideFile: self.path), permissions: 0o666, for: name)
    } catch {
      removeEmptyFolders(madeFolders)
      throw error
    }
  }

  /// Where to write, by `write` or through another program.
  package var temporaryPath: String { claim.path }

  /// Whether a file has such a name as `temporaryPath` ends in.
  package static func isTemporary(_ name: String) -> Bool { Claim.isName(name) }

  /// Adds to what has been written or, with `atStart`, replaces its first bytes.
  package func write(_ bytes: [UInt8], atStart: Bool = false) throws {
    let descriptor = open(temporaryPath, O_WRONLY | O_CLOEXEC | (atStart ? 0 : O_APPEND))
    guard descriptor >= 0 else { throw writeFailure(name) }
    let stream = OutputStream(descriptor: descriptor, name: name)
    let outcome = Result { try stream.write(bytes) }
    try stream.close()
    try outcome.get()
  }

  package func commit() throws(Diagnostic) {
    defer { withExtendedLifetime(claim) {} }
    try synchronise()
    try moveFile(at: temporaryPath, over: path, named: name)
  }

  /// Without this, a power cut could leave the new name on a file whose content never reached the disk.
  private func synchronise() throws(Diagnostic) {
    let descriptor = open(temporaryPath, O_WRONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw writeFailure(name) }
    defer { close(descriptor) }
    // Some file systems have nothing to synchronise.
    while fsync(descriptor) != 0, ![EINVAL, ENOSYS, ENOTSUP].contains(errno) {
      guard errno == EINTR else { throw writeFailure(name) }
    }
  }

  package func discard() {
    unlink(temporaryPath)
    removeEmptyFolders(madeFolders)
    withExtendedLifetime(claim) {}
  }
}

package func requireReplaceable(_ path: String) throws(Diagnostic) {
  guard case let kind = fileKind(at: path), kind == .folder || kind == .special else { return }
  throw Diagnostic(
    rule: "unwritable-output", "cannot write `\(path)`: it is not a regular file",
    hint: "name a file, not a folder, pipe or device")
}

/// Moves a file over another in one step. The file keeps the permissions of the one that it replaces.
package func moveFile(at source: String, over path: String, named name: String? = nil) throws(Diagnostic) {
  if let earlier = fileStatus(path) { chmod(source, earlier.st_mode & 0o777) }
  guard rename(source, path) == 0 else { throw writeFailure(name ?? "`\(path)`") }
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
