import FlipbookCore

/// Hands `body` a folder that only this user can enter, and then removes it with the files in it.
package func withTemporaryFolder<Value>(_ body: (String) throws -> Value) throws -> Value {
  let claim = try temporaryClaim(for: "a temporary folder")
  let folder = claim.path + Claim.folderSuffix
  defer {
    Claim.removeFolder(of: claim.path)
    unlink(claim.path)
    withExtendedLifetime(claim) {}
  }
  guard mkdir(folder, 0o700) == 0 else { throw writeFailure("a temporary folder") }
  return try body(folder)
}

/// In the most fitting folder that takes one.
func temporaryClaim(for name: String) throws(Diagnostic) -> Claim {
  for folder in [environmentVariable("TMPDIR") ?? "", "/tmp"] where folder.hasPrefix("/") {
    if let claim = try? Claim(inFolder: folder + "/", permissions: 0o600, for: name) { return claim }
  }
  return try Claim(inFolder: "/dev/shm/", permissions: 0o600, for: name)
}
