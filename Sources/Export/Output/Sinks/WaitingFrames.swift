import FlipbookCore
import FlipbookPlatform

/// The hidden folder in which a run's frames wait to replace earlier ones. It is named after their numbers, so it
/// belongs to whoever has the lock on those.
struct WaitingFrames {
  private static let prefix: String = ".flipbook-next-"

  /// Ends in a slash.
  let folder: String

  init(_ frames: Range<Int>, for output: String) {
    folder = "\(output)\(Self.prefix)\(frames.lowerBound)-\(frames.upperBound - 1)/"
  }

  /// A link would lead to files that are not ours.
  private var isLink: Bool { isSymbolicLink(String(folder.dropLast())) }

  func requireOwnFolder() throws(Diagnostic) {
    guard isLink else { return }
    throw Diagnostic(rule: "unwritable-output", "cannot write in `\(folder)`: it is a link", hint: "remove the link")
  }

  func remove() throws {
    guard !isLink else { return }
    try removeFiles(inFolder: folder) {
      FolderSink.number(ofFrameNamed: $0) != nil || $0.hasPrefix(RecordedFolder.manifestPrefix)
        || PendingFile.isTemporary($0)
    }
  }

  /// Ours, and those of runs that did not finish.
  static func all(overlapping frames: Range<Int>, in output: String) throws -> [WaitingFrames] {
    var found: [WaitingFrames] = []
    try forEachName(inFolder: output) { name in
      guard name.hasPrefix(prefix) else { return }
      let ends = name.dropFirst(prefix.count).split(separator: "-").compactMap { Int32($0) }.map { Int($0) }
      guard ends.count == 2, ends[0] <= ends[1], frames.overlaps(ends[0]...ends[1]) else { return }
      found.append(WaitingFrames(ends[0]..<ends[1] + 1, for: output))
    }
    return found.filter { !$0.isLink }
  }
}
