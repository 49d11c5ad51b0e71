import FlipbookCore
import FlipbookPlatform

/// Makes one output of its shards. It needs nothing but them: not the scene, nor the release that rendered them.
package struct Merge {
  package typealias Progress = (_ stage: String, _ frames: Int, _ total: Int) -> Void

  private let output: String
  private let stamps: InputStamps
  private let cancellation: Cancellation
  private let report: (Diagnostic) -> Void

  package init(
    _ output: String, stamps: InputStamps, cancellation: Cancellation, report: @escaping (Diagnostic) -> Void
  ) {
    self.output = output
    self.stamps = stamps
    self.cancellation = cancellation
    self.report = report
  }

  /// `count` chooses among jobs that were cut differently.
  package func run(count: Int?, onProgress: Progress = { _, _, _ in }) throws {
    func survey(
      _ folder: String, manifests: (folder: String, prefix: String, suffix: String),
      isComplete: @escaping (ShardSurvey.Part) -> Bool
    ) throws -> ([ShardSurvey.Part], SinkContext, areStale: Bool) {
      let (parts, areStale) = try ShardSurvey(
        output: output, folder: folder, manifests: manifests, stamps: stamps, cancellation: cancellation,
        isComplete: isComplete
      ).parts(of: count, report: report) { onProgress("checking", $0, $1) }
      guard let context = SinkContext(parts[0].manifest, cancellation: cancellation, report: report) else {
        throw Diagnostic(
          rule: "bad-shards", "cannot merge `\(output)`: the manifests are damaged", hint: "render the shards again")
      }
      return (parts, context, areStale)
    }
    switch try Destination(output, inputPaths: []) {
    case .folder(let folder):
      let (parts, context, areStale) = try survey(
        folder, manifests: (folder + Manifest.folderName, RecordedFolder.manifestPrefix, "")
      ) { part in
        part.frames.allSatisfy { part.manifest.products[FolderSink.name(ofFrame: $0)] != nil }
      }
      // The other frames may be those of a later render.
      guard !areStale else { return }
      try requireNothingWaiting(for: context.frames, in: folder)
      // The frames are in place, so all that is left is to clear up as a single run does.
      let frames = Dictionary(parts.flatMap(\.manifest.products)) { first, _ in first }
      let sink = try FolderSink(folder: folder, context: context)
      sink.keep(frames)
      try sink.finish()
      try RecordedFolder.removeHalfWrittenFrames(in: folder)
    case .video(let path, let format):
      let folder = VideoShards(of: path, format).folder
      let (parts, context, _) = try survey(folder, manifests: (folder, "", VideoShards.manifestSuffix)) { part in
        ["." + format.fileExtension, VideoShards.losslessSuffix].contains {
          part.manifest.products[part.shard.name + $0] != nil
        }
      }
      let scene = folder + parts[0].manifest.scene
      let inputs = parts.flatMap(\.manifest.inputs.keys).map { resolvePath($0, besideFile: scene) }
      _ = try Destination(output, inputPaths: [scene] + inputs)
      try VideoJoin(path: path, format: format, folder: folder, parts: parts, context: context).run(onProgress)
    case .image, .standardOutput, .null, .sound:
      throw UsageError("`\(output)` has no shards", hint: "name the video or the folder that the shards were for")
    }
  }

  /// A run that finishes clears away what waited before it, so these frames are newer than those in place.
  private func requireNothingWaiting(for frames: Range<Int>, in folder: String) throws {
    for waiting in try WaitingFrames.all(overlapping: frames, in: folder)
    where try fileNames(inFolder: waiting.folder).contains(where: { $0.hasPrefix(RecordedFolder.manifestPrefix) }) {
      throw Diagnostic(
        rule: "bad-shards", "cannot merge `\(output)`: a later render of its frames has not finished",
        hint: "finish that with `--resume`, or delete `\(waiting.folder)` to keep the earlier frames")
    }
  }
}
