import Foundation

/// A folder that lasts as long as the object. The other test targets that need one link to this file.
final class Scratch: Sendable {
  let root: String = NSTemporaryDirectory() + "/flipbook-test-" + UUID().uuidString

  init() throws { try FileManager.default.createDirectory(atPath: root, withIntermediateDirectories: true) }

  deinit { try? FileManager.default.removeItem(atPath: root) }

  func path(_ name: String) -> String { root + "/" + name }

  /// Sorted, hidden files included.
  func names(in folder: String = "") throws -> [String] {
    try FileManager.default.contentsOfDirectory(atPath: path(folder)).sorted()
  }

  func bytes(_ name: String) throws -> [UInt8] { Array(try Data(contentsOf: URL(fileURLWithPath: path(name)))) }
  func text(_ name: String) throws -> String { String(decoding: try bytes(name), as: UTF8.self) }

  @discardableResult
  func write(_ name: String, _ text: String, permissions: Int = 0o644) throws -> String {
    let file = URL(fileURLWithPath: path(name))
    try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(text.utf8).write(to: file)
    if permissions & 0o111 != 0 { try rewriteInAnotherProcess(file.path) }
    try FileManager.default.setAttributes([.posixPermissions: permissions], ofItemAtPath: file.path)
    return path(name)
  }

  /// A process that another test starts while we write a file shares our descriptor for a moment, and Linux refuses to
  /// run a file that is open for writing. We never open the copy.
  private func rewriteInAnotherProcess(_ file: String) throws {
    let shell = Process()
    shell.executableURL = URL(fileURLWithPath: "/bin/sh")
    shell.arguments = ["-c", #"cp "$0" "$0.copy" && mv "$0.copy" "$0""#, file]
    try shell.run()
    shell.waitUntilExit()
    guard shell.terminationStatus == 0 else { throw CocoaError(.fileWriteUnknown) }
  }
}
