import FlipbookCore

/// Writes a file under a name that nothing has, not even a broken link. On any failure, leaves things as they were.
package func createFile(_ bytes: [UInt8], at path: String) throws {
  let file = try PendingFile(replacing: path, followingLink: false)
  defer { file.discard() }
  try file.write(bytes)
  // Testing for the name and taking it are one step, so of two writers only one succeeds.
  let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
  guard descriptor >= 0 else {
    guard errno == EEXIST else { throw writeFailure("`\(path)`") }
    throw Diagnostic(rule: "file-exists", "`\(path)` already exists", hint: "choose another name")
  }
  close(descriptor)
  do { try file.commit() } catch {
    unlink(path)
    throw error
  }
}
