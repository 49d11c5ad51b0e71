import FlipbookCore

/// Hands `body` a folder that only this user can enter, and then removes it with the files in it.
package func withTemporaryFolder<Value>(_ body: (String) throws -> Value) throws -> Value {
  for folder in temporaryPaths() {
    guard mkdir(folder, 0o700) == 0 else { continue }
    defer {
      try? forEachName(inFolder: folder) { unlink(folder + "/" + $0) }
      rmdir(folder)
    }
    return try body(folder)
  }
  throw writeFailure("a temporary folder")
}

/// Fresh names, the most fitting first.
func temporaryPaths() -> [String] {
  [environmentVariable("TMPDIR") ?? "", "/tmp", "/dev/shm"].filter { $0.hasPrefix("/") }.map {
    $0 + "/flipbook-" + String(UInt64.random(in: 0 ... .max), radix: 36)
  }
}
