import FlipbookCore
import FlipbookPlatform

/// `frame_00000.png`, `frame_00001.png` and so on.
final class FolderSink: FrameSink {
  /// Ends in a slash.
  private let folder: String
  private let context: SinkContext
  private let newFolders: [String]
  private let manifest: FrameManifest
  private var written: [FrameManifest.Entry] = []
  private var isOpen: Bool = true

  /// `kept` are frames that are there already, and count as written.
  init(folder: String, context: SinkContext, kept: [String: Stamp] = [:]) throws {
    (self.folder, self.context) = (folder, context)
    newFolders = try makeFolders(folder)
    manifest = try FrameManifest(inFolder: folder)
    written = kept.compactMap { name, stamp in
      Self.number(ofFrameNamed: name).map { FrameManifest.Entry(number: $0, stamp: stamp) }
    }
  }

  static func name(ofFrame number: Int) -> String {
    let digits = String(number)
    return "frame_" + String(repeating: "0", count: max(0, 5 - digits.count)) + digits + ".png"
  }

  /// However many digits the name has.
  static func number(ofFrameNamed name: String) -> Int? {
    guard name.hasPrefix("frame_"), name.hasSuffix(".png") else { return nil }
    let digits = name.dropFirst("frame_".count).dropLast(".png".count)
    return digits.allSatisfy(\.isNumber) ? Int(digits) : nil
  }

  func write(_ frame: EncodedFrame, number: Int) throws {
    let entry = FrameManifest.Entry(number: number, stamp: Stamp(of: frame.bytes))
    if !manifest.earlier.contains(entry) { try manifest.append(entry) }
    // The user named the folder, not whatever a link in it may lead to.
    try writeFile(frame.bytes, to: folder + Self.name(ofFrame: number), followingLink: false)
    written.append(entry)
  }

  func finish() throws {
    try closeManifest()
    guard context.isWholeScene else { return }
    try removeStaleFrames()
    try manifest.replace(with: written.sorted { $0.number < $1.number })
  }

  /// A run that fails before its first frame leaves no trace.
  func abandon() {
    try? closeManifest()
    manifest.removeIfEmpty()
    removeEmptyFolders(newFolders)
  }

  private func closeManifest() throws {
    guard isOpen else { return }
    isOpen = false
    try manifest.close()
  }

  private func removeStaleFrames() throws {
    var surplus: [(number: Int, name: String)] = []
    try forEachName(inFolder: folder) { name in
      guard let number = Self.number(ofFrameNamed: name) else { return }
      if number >= written.count || name != Self.name(ofFrame: number) { surplus.append((number, name)) }
    }
    var foreign: [String] = []
    for (number, name) in surplus.sorted(by: <) {
      try context.cancellation.check()
      if name == Self.name(ofFrame: number), let content = try? readFile(at: folder + name),
        manifest.earlier.contains(FrameManifest.Entry(number: number, stamp: Stamp(of: content)))
      {
        try removeFile(at: folder + name)
      } else {
        foreign.append(name)
      }
    }
    guard let first = foreign.first else { return }
    let others = foreign.count > 1 ? " and \(foreign.count - 1) more like it" : ""
    context.report(
      Diagnostic(
        .warning, rule: "foreign-frames", "`\(folder)` also holds `\(first)`\(others), not part of this render",
        hint: "flipbook removes only frames that it wrote and nobody has changed; delete the rest if they are stale"))
  }
}
