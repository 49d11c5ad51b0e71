import FlipbookCore
import FlipbookPlatform

/// `frame_00000.png`, `frame_00001.png` and so on. Where earlier frames have those names, the new ones wait until all
/// are whole.
final class FolderSink: FrameSink {
  /// Ends in a slash.
  private let folder: String
  private let context: SinkContext
  private let newFolders: [String]
  /// On the numbers of its frames, so that shards can share a folder, but no two runs can mix their frames.
  private var lock: FileLock?
  private let manifest: FrameManifest
  let waiting: WaitingFrames
  /// Whether another run may carry on with the frames that wait.
  private let isResumable: Bool
  private var placed: [FrameManifest.Entry] = []
  private var pending: [FrameManifest.Entry] = []
  private var isOpen: Bool = true
  private var hasCheckedFrames: Bool = false
  /// The earlier frames that were found to be ours, as they stood then.
  private var ownFrames: [Int: Digest] = [:]
  /// Shards on a network disk may overwrite each other's lines in `manifest`, but each has a manifest of its own too.
  private lazy var recordedFrames: [Manifest] = (try? RecordedFolder.manifests(in: folder)) ?? []

  /// Whether a frame that it has yet to write would replace an earlier one.
  private(set) lazy var holdsBack: Bool = {
    let kept = Set(placed.map(\.number))
    return !pending.isEmpty
      || context.frames.contains { !kept.contains($0) && fileKind(at: folder + Self.name(ofFrame: $0)) != nil }
  }()

  init(folder: String, context: SinkContext, isResumable: Bool = false) throws {
    self.folder = folder
    self.context = context
    self.isResumable = isResumable
    waiting = WaitingFrames(context.frames, for: folder)
    try waiting.requireOwnFolder()
    let newFolders = try makeFolders(folder)
    self.newFolders = newFolders
    var lock: FileLock?
    do {
      lock = try Self.lock(folder, for: context)
      manifest = try FrameManifest(inFolder: folder)
    } catch {
      if lock != nil { FrameManifest.removeIfEmpty(inFolder: folder) }
      removeEmptyFolders(newFolders)
      throw error
    }
    self.lock = lock
  }

  /// Counts frames as written that are there already, in their places or waiting. Call it first.
  func keep(_ frames: [String: FileChecksum], waiting: [String: FileChecksum] = [:]) {
    func entries(_ frames: [String: FileChecksum]) -> [FrameManifest.Entry] {
      frames.compactMap { name, stamp in
        Self.number(ofFrameNamed: name).map { FrameManifest.Entry(number: $0, stamp: stamp) }
      }
    }
    (placed, pending) = (entries(frames), entries(waiting))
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
    let entry = FrameManifest.Entry(number: number, stamp: FileChecksum(of: frame.bytes))
    let name = Self.name(ofFrame: number)
    if !hasCheckedFrames { try requireOwnFrames(context.frames) }
    if holdsBack {
      try requireReplaceable(folder + name)
      try writeFile(frame.bytes, to: waiting.folder + name, followingLink: false)
      pending.append(entry)
    } else {
      try requireOwnFrames([number])
      try manifest.append([entry])
      // The user named the folder, not whatever a link in it may lead to.
      try writeFile(frame.bytes, to: folder + name, followingLink: false)
      placed.append(entry)
    }
  }

  func finish() throws { try finish {} }

  /// `tidy` runs once the frames are in their places, while they are still ours.
  func finish(then tidy: () throws -> Void) throws {
    // A frame may have been retouched while the new ones were made.
    try requireOwnFrames(pending.map(\.number))
    // All that needs room on the disk comes before the first earlier frame is replaced.
    try manifest.append(pending)
    try closeManifest()
    for name in pending.map({ Self.name(ofFrame: $0.number) }) {
      try moveFile(at: waiting.folder + name, over: folder + name)
    }
    placed += pending
    try tidy()
    for other in try WaitingFrames.all(overlapping: Self.claimedFrames(of: context), in: folder) { try other.remove() }
    if context.isWholeScene {
      try removeStaleFrames()
      try manifest.replace(with: placed.sorted { $0.number < $1.number })
    }
    lock = nil
  }

  /// A run that fails before its first frame leaves no trace.
  func abandon() {
    try? closeManifest()
    if !isResumable { try? waiting.remove() }
    FrameManifest.removeIfEmpty(inFolder: folder)
    removeEmptyFolders(newFolders)
    lock = nil
  }

  /// A whole scene also removes the frames beyond its last.
  private static func claimedFrames(of context: SinkContext) -> Range<Int> {
    context.isWholeScene ? 0..<1 << 40 : context.frames
  }

  private static func lock(_ folder: String, for context: SinkContext) throws -> FileLock? {
    guard context.frameCount > 0 else { return nil }
    switch try FileLock.take(claimedFrames(of: context), in: folder + FrameManifest.fileName) {
    case .taken(let lock): return lock
    case .unknown: return nil
    case .heldByAnother:
      throw Diagnostic(
        rule: "unwritable-output", "cannot write in `\(folder)`: another render is writing the same frames there",
        hint: "wait for it to end, or write to another folder")
    }
  }

  private func closeManifest() throws {
    guard isOpen else { return }
    isOpen = false
    try manifest.close()
  }

  /// Throws if writing those frames would replace a file that somebody else has made or changed.
  private func requireOwnFrames(_ numbers: some Sequence<Int>) throws {
    guard !context.replacesForeignFrames else { return }
    let kept = hasCheckedFrames ? [] : Set(placed.map(\.number))
    hasCheckedFrames = true
    let foreign = try numbers.filter { number in
      let path = folder + Self.name(ofFrame: number)
      guard !kept.contains(number), case .regular(size: 1...) = fileKind(at: path) else { return false }
      let stamp = settledStamp(ofFile: path)
      guard stamp == nil || stamp != ownFrames[number] else { return false }
      ownFrames[number] = stamp
      return try !isOwn(frame: number)
    }
    guard let first = foreign.first else { return }
    let others = foreign.count > 1 ? " and \(foreign.count - 1) more" : ""
    throw Diagnostic(
      rule: "foreign-frames",
      "cannot replace `\(folder + Self.name(ofFrame: first))`\(others): not written by flipbook, or changed since",
      hint: "write to another folder, or add `--force` to replace \(foreign.count > 1 ? "them" : "it")")
  }

  private func isOwn(frame number: Int) throws -> Bool {
    let name = Self.name(ofFrame: number)
    do {
      guard let stamp = try FileChecksum(ofFileAt: folder + name, until: context.cancellation) else { return false }
      return manifest.earlier.contains(FrameManifest.Entry(number: number, stamp: stamp))
        || recordedFrames.contains { $0.products[name] == stamp }
    } catch is Diagnostic {
      return false
    }
  }

  private func removeStaleFrames() throws {
    var surplus: [(number: Int, name: String)] = []
    try forEachName(inFolder: folder) { name in
      guard let number = Self.number(ofFrameNamed: name) else { return }
      if number >= placed.count || name != Self.name(ofFrame: number) { surplus.append((number, name)) }
    }
    var foreign: [String] = []
    for (number, name) in surplus.sorted(by: <) {
      try context.cancellation.check()
      if name == Self.name(ofFrame: number), try isOwn(frame: number) {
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
