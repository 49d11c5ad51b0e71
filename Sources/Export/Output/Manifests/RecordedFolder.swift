import FlipbookCore
import FlipbookPlatform

/// A folder of frames, with a manifest that gains a line for each. Every shard has its own, since appends from several
/// machines overwrite each other on NFS.
package final class RecordedFolder: FrameSink {
  static let manifestPrefix: String = "frames-"

  private let folder: String
  private let renderInputs: RenderInputs
  private let shard: Shard?
  private let resumes: Bool
  private let context: SinkContext
  private var kept: [String: FileChecksum] = [:]
  private let frames: FolderSink
  /// Opened for the first frame, so that a run that fails before it leaves no trace.
  private var journal: OutputStream?

  /// These are there already.
  package var keptFrames: Set<Int> { Set(kept.keys.compactMap(FolderSink.number(ofFrameNamed:))) }

  package init(_ folder: String, renderInputs: RenderInputs, shard: Shard?, resumes: Bool, context: SinkContext) throws
  {
    self.folder = folder
    self.renderInputs = renderInputs
    self.shard = shard
    self.resumes = resumes
    self.context = context
    frames = try FolderSink(folder: folder, context: context, isResumable: resumes)
    do { try takeStock() } catch {
      frames.abandon()
      throw error
    }
  }

  private var ownName: String {
    Self.manifestPrefix + (shard?.name ?? "\(renderInputs.frames.lowerBound)-\(renderInputs.frames.upperBound - 1)")
  }

  private func takeStock() throws {
    // Read even for a fresh start, so that what a newer release wrote is not overwritten.
    let names = try Self.manifestNames(in: folder).filter { resumes || $0 == ownName }
    let earlier = try names.compactMap { try Manifest(at: folder + Manifest.folderName + $0) }
    guard resumes else { return }
    let unfinished = try Manifest(at: frames.waiting.folder + ownName).map { [$0] } ?? []
    // A run that was killed while it moved its frames has some in each place.
    let (found, mismatch) = try trustedFrames(in: folder, by: earlier + unfinished)
    let waiting = try trustedFrames(in: frames.waiting.folder, by: unfinished).frames
    let placed = found.filter { waiting[$0.key] == nil }
    frames.keep(placed, waiting: waiting)
    kept = placed.merging(waiting) { first, _ in first }
    if let mismatch, kept.isEmpty { context.report(.notResumed(mismatch)) }
  }

  package func write(_ frame: EncodedFrame, number: Int) throws {
    try frames.write(frame, number: number)
    try append(Manifest.line(ofProduct: FolderSink.name(ofFrame: number), FileChecksum(of: frame.bytes)))
  }

  package func finish() throws {
    try append(Manifest.lastLine)
    try journal.take()?.close()
    let manifests = folder + Manifest.folderName
    if frames.holdsBack { try makeFolders(manifests) }
    try frames.finish {
      if frames.holdsBack { try moveFile(at: frames.waiting.folder + ownName, over: manifests + ownName) }
      guard context.isWholeScene else { return }
      let superseded = Set(try Self.manifestNames(in: folder)).subtracting([ownName])
      try removeFiles(inFolder: manifests, where: superseded.contains)
      if resumes { try Self.removeHalfWrittenFrames(in: folder) }
    }
  }

  package func abandon() {
    try? journal.take()?.close()
    frames.abandon()
  }

  /// Those that a kill has left, on whichever machine.
  static func removeHalfWrittenFrames(in folder: String) throws {
    try removeFiles(inFolder: folder) { name in
      guard PendingFile.isTemporary(name), let start = try? OpenFile(reading: folder + name).bytes(in: 0..<4) else {
        return false
      }
      return start.isEmpty || start.dropFirst().elementsEqual("PNG".utf8)
    }
  }

  private func append(_ line: String) throws {
    if journal == nil {
      // Both are equally deep, so the manifest's path to the scene holds after it has moved.
      let place = frames.holdsBack ? frames.waiting.folder : folder + Manifest.folderName
      var manifest = try renderInputs.manifest(inFolder: place, shard: shard)
      manifest.products = kept
      let path = place + ownName
      try manifest.write(to: path)
      journal = try OutputStream(appendingTo: path)
    }
    try journal?.write(line)
  }

  static func manifests(in folder: String) throws -> [Manifest] {
    try manifestNames(in: folder).compactMap { try Manifest(at: folder + Manifest.folderName + $0) }
  }

  /// A name with a dot is that of a file beside the frames.
  private static func manifestNames(in folder: String) throws -> [String] {
    try fileNames(inFolder: folder + Manifest.folderName).filter { $0.hasPrefix(manifestPrefix) && !$0.contains(".") }
  }

  /// A frame is the same whichever range or shard it was rendered in.
  private func trustedFrames(in folder: String, by manifests: [Manifest]) throws
    -> (frames: [String: FileChecksum], mismatch: String?)
  {
    let wanted = context.frames
    var kept: [String: FileChecksum] = [:]
    var mismatch: String? = nil
    for manifest in manifests where (manifest.shard?.share(of: manifest.frames) ?? manifest.frames).overlaps(wanted) {
      if let reason = try renderInputs.mismatch(to: manifest) {
        mismatch = reason
        continue
      }
      for (name, stamp) in manifest.products where kept[name] == nil {
        guard let number = FolderSink.number(ofFrameNamed: name), wanted.contains(number) else { continue }
        if try FileChecksum(ofFileAt: folder + name, until: context.cancellation) == stamp { kept[name] = stamp }
      }
    }
    return (kept, mismatch)
  }
}
