import FlipbookCore
import FlipbookPlatform

/// The folder `OUT.shards/`, where each shard of a video is its picture, its sound if it has any, and a manifest.
package struct VideoShards {
  static let manifestSuffix: String = ".txt"
  static let soundSuffix: String = ".pcm"
  static let losslessSuffix: String = ".pngs"
  /// These options of ffmpeg count frames or time, or choose streams, so they must see the whole video at once.
  private static let wholeVideoOptions: Set<Substring> = [
    "-bsf", "-enc_time_base", "-f", "-filter", "-filter_complex", "-filter_complex_script", "-filter_script",
    "-force_key_frames", "-fps_mode", "-fpsmax", "-frames", "-fs", "-i", "-itsoffset", "-lavfi", "-map",
    "-output_ts_offset", "-pass", "-r", "-shortest", "-ss", "-t", "-to", "-vbsf", "-vf", "-vframes",
    "-video_track_timescale", "-vn", "-vsync",
  ]

  private let output: String
  private let format: VideoFormat
  let folder: String

  package init(of output: String, _ format: VideoFormat) {
    self.output = output
    self.format = format
    folder = output + ".shards/"
  }

  package func encoding(in context: SinkContext) -> FrameEncoding {
    isLossless(in: context)
      ? .png(.standard, keepsAlpha: context.isTransparent) : format.encoding(isTransparent: context.isTransparent)
  }

  package func isDone(_ shard: Shard, by renderInputs: RenderInputs, context: SinkContext) throws -> Bool {
    try renderInputs.isDone(accordingTo: manifestPath(of: shard), shard: shard, productsIn: folder, context: context)
  }

  /// The manifest is written last, so a shard counts only when it is whole. Its sound is not encoded yet, since an
  /// encoder's padding would click at each join.
  package func open(_ shard: Shard, by renderInputs: RenderInputs, context: SinkContext, sound: () throws -> SoundFeed?)
    throws -> any Sink
  {
    _ = try Manifest(at: manifestPath(of: shard))
    let record = { (names: [String]) in
      try renderInputs.record(names, in: folder, shard: shard, at: manifestPath(of: shard), context: context)
    }
    guard context.frameCount > 0 else { return ShardSink(picture: NullSink(), sound: nil) { try record([]) } }
    if let option = Self.wholeVideoOption(in: context), format.canBeJoined {
      context.report(
        Diagnostic(
          .note, rule: "lossless-shards",
          "ffmpeg's `\(option)` must see the whole video, so the shards are lossless and the merge encodes them",
          hint: nil))
    }
    let picture = shard.name + (isLossless(in: context) ? Self.losslessSuffix : "." + format.fileExtension)
    let feed = try Destination.video(output, format).carried(sound, context: context)
    let soundName = shard.name + Self.soundSuffix
    let names = [picture]
    // Shards start and fail side by side, so none may take the folder for its own and remove it.
    try makeFolders(folder)
    let soundFile = try feed?.spooled(for: folder + soundName, until: context.cancellation)
    do {
      let sink = try openPicture(at: folder + picture, context: context)
      return ShardSink(picture: sink, sound: soundFile) { try record(names + (feed == nil ? [] : [soundName])) }
    } catch {
      soundFile?.discard()
      throw error
    }
  }

  /// Removes a merged job's shards and, unless another job has some there, what killed ones have left.
  package func remove(count: Int) throws {
    try removeFiles(inFolder: folder) { Shard($0.prefix { $0 != "." }, separator: "-of-")?.count == count }
    guard try fileNames(inFolder: folder).allSatisfy(PendingFile.isTemporary) else { return }
    try removeFiles(inFolder: folder, where: PendingFile.isTemporary)
  }

  private func openPicture(at path: String, context: SinkContext) throws -> any Sink {
    if isLossless(in: context) { return ImageSink(file: try PendingFile(replacing: path, followingLink: true)) }
    guard let codec = SegmentCodec(for: path, format, context: context, isPart: true) else {
      return try VideoSink(path: path, format: format, context: context, isPart: true)
    }
    return try SegmentedVideo(path: path, format: format, codec: codec, context: context, cache: nil, sound: nil)
  }

  private func manifestPath(of shard: Shard) -> String { folder + shard.name + Self.manifestSuffix }

  private func isLossless(in context: SinkContext) -> Bool {
    !format.canBeJoined || Self.wholeVideoOption(in: context) != nil
  }

  private static func wholeVideoOption(in context: SinkContext) -> String? {
    context.ffmpegArguments.first { wholeVideoOptions.contains($0.prefix { $0 != ":" }) && !$0.hasSuffix(":a") }
  }
}

private struct ShardSink: Sink {
  let picture: any Sink
  let sound: PendingFile?
  let record: () throws -> Void

  var intake: Intake { picture.intake }

  func finish() throws {
    try picture.finish()
    try sound?.commit()
    try record()
  }

  func abandon() {
    picture.abandon()
    sound?.discard()
  }
}
