import FlipbookCore

/// Hands `body` a folder that only this user can enter, and then removes it with the files in it.
package func withTemporaryFolder<Value>(_ body: (String) throws -> Value) throws -> Value {
  for parent in [environmentVariable("TMPDIR"), "/tmp", "/dev/shm"] {
    guard let parent, parent.hasPrefix("/") else { continue }
    let folder = parent + "/flipbook-" + String(UInt64.random(in: 0 ... .max), radix: 36)
    guard mkdir(folder, 0o700) == 0 else { continue }
    defer {
      try? forEachName(inFolder: folder) { unlink(folder + "/" + $0) }
      rmdir(folder)
    }
    return try body(folder)
  }
  throw writeFailure("a temporary folder")
}
