import FlipbookCore
import FlipbookPlatform

/// A folder of frames, with a manifest that gains a line for each. Every shard has its own, since appends from several
/// machines overwrite each other on NFS.
package final class RecordedFolder: FrameSink {
  static let manifestPrefix: String = "frames-"

  private let folder: String
  private let recipe: Recipe
  private let shard: Shard?
  private let resumes: Bool
  private let context: SinkContext
  private let kept: [String: Stamp]
  private let frames: FolderSink
  /// Opened for the first frame, so that a run that fails before it leaves no trace.
  private var journal: OutputStream?

  /// These are there already.
  package var keptFrames: Set<Int> { Set(kept.keys.compactMap(FolderSink.number(ofFrameNamed:))) }

  package init(_ folder: String, recipe: Recipe, shard: Shard?, resumes: Bool, context: SinkContext) throws {
    (self.folder, self.recipe, self.shard, self.resumes, self.context) = (folder, recipe, shard, resumes, context)
    let share = shard?.share(of: recipe.frames) ?? recipe.frames
    // Read even for a fresh start, so that what a newer release wrote is not overwritten.
    let names = try Self.manifestNames(in: folder).filter { resumes || $0 == Self.name(of: shard, recipe.frames) }
    let earlier = try names.compactMap { try Manifest(at: folder + Manifest.folderName + $0) }
    kept = resumes ? try Self.trustedFrames(share, in: folder, by: earlier, recipe: recipe, context: context) : [:]
    frames = try FolderSink(folder: folder, context: context, kept: kept)
  }

  package func write(_ frame: EncodedFrame, number: Int) throws {
    try frames.write(frame, number: number)
    try append(Manifest.line(ofProduct: FolderSink.name(ofFrame: number), Stamp(of: frame.bytes)))
  }

  package func finish() throws {
    try append(Manifest.lastLine)
    try journal.take()?.close()
    try frames.finish()
    guard context.isWholeScene else { return }
    let superseded = Set(try Self.manifestNames(in: folder)).subtracting([Self.name(of: shard, recipe.frames)])
    try removeFiles(inFolder: folder + Manifest.folderName, where: superseded.contains)
    if resumes { try Self.removeHalfWrittenFrames(in: folder) }
  }

  package func abandon() {
    try? journal.take()?.close()
    frames.abandon()
  }

  /// Those that a kill has left.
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
      var manifest = try recipe.manifest(inFolder: folder + Manifest.folderName, shard: shard)
      manifest.products = kept
      let path = folder + Manifest.folderName + Self.name(of: shard, recipe.frames)
      try manifest.write(to: path)
      journal = try OutputStream(appendingTo: path)
    }
    try journal?.write(line)
  }

  private static func name(of shard: Shard?, _ frames: Range<Int>) -> String {
    manifestPrefix + (shard?.name ?? "\(frames.lowerBound)-\(frames.upperBound - 1)")
  }

  /// A name with a dot is that of a file beside the frames.
  private static func manifestNames(in folder: String) throws -> [String] {
    try fileNames(inFolder: folder + Manifest.folderName).filter { $0.hasPrefix(manifestPrefix) && !$0.contains(".") }
  }

  /// A frame is the same whichever range or shard it was rendered in.
  private static func trustedFrames(
    _ wanted: Range<Int>, in folder: String, by manifests: [Manifest], recipe: Recipe, context: SinkContext
  ) throws -> [String: Stamp] {
    var (kept, objection): ([String: Stamp], String?) = ([:], nil)
    for manifest in manifests where (manifest.shard?.share(of: manifest.frames) ?? manifest.frames).overlaps(wanted) {
      if let reason = try recipe.objection(to: manifest) {
        objection = reason
        continue
      }
      for (name, stamp) in manifest.products where kept[name] == nil {
        guard let number = FolderSink.number(ofFrameNamed: name), wanted.contains(number) else { continue }
        if try Stamp(ofFileAt: folder + name, until: context.cancellation) == stamp { kept[name] = stamp }
      }
    }
    if let objection, kept.isEmpty { context.report(.notResumed(objection)) }
    return kept
  }
}
