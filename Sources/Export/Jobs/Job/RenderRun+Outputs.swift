import FlipbookCore
import FlipbookOutput
import FlipbookPlatform

/// How each kind of output is written in shards, recorded, and carried on.
extension RenderRun {
  /// The most that a kill costs under `--resume`, for a video that is encoded in one run and not in segments.
  private static let framesPerShard: Int = 500

  func write(to destination: Destination) throws {
    let options = job.options
    let renderInputs = try options.origin.flatMap {
      isRecorded(destination, from: $0) ? try self.renderInputs(from: $0, for: destination) : nil
    }
    self.renderInputs = renderInputs
    if !destination.canRollBack { try check() }
    switch (destination, renderInputs, options.shard) {
    case (.folder(let path), let renderInputs?, let shard):
      let context = context(for: share)
      _ = try destination.carried({ try sound(of: share) }, context: context)
      let folder = try RecordedFolder(
        path, renderInputs: renderInputs, shard: shard, resumes: options.resumes, context: context)
      let kept = folder.keptFrames
      statistics.keptFrames = kept.count
      try deliver(share, without: kept, as: destination.encoding(in: context), to: folder)
    case (.sound(let path), _, _):
      guard let feed = try sound(of: share) else {
        throw UsageError("the scene has no sound for `\(path)`", hint: "add `audio`, or write a video")
      }
      let rate = job.source.frameRate
      try onDeepStack { [job, share] in
        try feed.writeWAV(
          to: path, times: rate.time(ofFrame: share.lowerBound).value..<rate.time(ofFrame: share.upperBound).value,
          until: job.cancellation
        ) {
          _ = try Destination(path, inputPaths: job.source.loadedPaths)
          try job.requireUnchangedInputs()
        }
      }
    case (.video(let path, let format), let renderInputs?, let shard?):
      try write([shard], to: VideoShards(of: path, format), by: renderInputs)
    case (.video(let path, _), let renderInputs?, nil), (.image(let path), let renderInputs?, nil):
      try write(file: path, destination, by: renderInputs)
    default:
      try writeAtOnce(to: destination)
    }
  }

  private func isRecorded(_ destination: Destination, from origin: JobSource) -> Bool {
    switch destination {
    case .folder: true
    case .image, .video: origin.recordsFiles || job.options.resumes || job.options.shard != nil
    case .sound, .standardOutput, .null: false
    }
  }

  private func renderInputs(from origin: JobSource, for destination: Destination) throws -> RenderInputs {
    var settings = [
      "length": [String(job.source.frameCount)], "time": plan.exactTime.map { [$0.description] } ?? [],
      "backend": [gpu.map { $0.isSoftware ? "software-gpu" : "gpu" } ?? "cpu"],
    ]
    let context = context(for: plan.numbers)
    // The two ways of encoding H.264 give parts that cannot be joined.
    if case .video(let path, let format) = destination,
      SegmentCodec(for: path, format, context: context)?.callsX264 == true
    {
      settings["encoder"] = ["libx264"]
    }
    return try RenderInputs(
      origin, frames: plan.numbers, context: context, settings: settings,
      namedPaths: job.source.inputPaths + job.options.ffmpegInputs.map(origin.besideScene)
    ) { [job] in job.source.loadedPaths }
  }

  private func writeAtOnce(to destination: Destination) throws {
    let context = context(for: share)
    let sink: any Sink
    if case .video(let path, let format) = destination, let codec = SegmentCodec(for: path, format, context: context) {
      let sound: @Sendable () throws -> SoundFeed? = { [job, share] in
        try job.source.sound(ofFrames: share, until: job.cancellation)
      }
      sink = try SegmentedVideo(
        path: path, format: format, codec: codec, context: context, cache: job.cache,
        sound: job.source.playsMedia ? sound : nil)
    } else {
      sink = try destination.open(context) { try sound(of: share) }
    }
    try deliver(share, as: destination.encoding(in: context), to: sink)
  }

  private func write(file path: String, _ destination: Destination, by renderInputs: RenderInputs) throws {
    let context = context(for: share)
    if job.options.resumes, try renderInputs.isDone(file: path, context: context) {
      statistics.keptFrames = share.count
      return
    }
    let count = (share.count - 1) / Self.framesPerShard + 1
    if case .video(_, let format) = destination, job.options.resumes,
      SegmentCodec(for: path, format, context: context) != nil
    {
      let store = DiskCache(besideFile: path, suffix: ".segments")
      resumeStore = buildIdentity == nil ? nil : store
      try writeAtOnce(to: destination)
      try renderInputs.record(file: path, context: context)
      try store.remove()
    } else if case .video(_, let format) = destination, job.options.resumes, count > 1 {
      let shards = VideoShards(of: path, format)
      try write(Shard.all(of: count), to: shards, by: renderInputs)
      let merge = Merge(path, stamps: renderInputs.stamps, cancellation: job.cancellation, report: report)
      try timing(&statistics.phases.write) { try merge.run(count: count) }
      try renderInputs.record(file: path, context: context)
      try shards.remove(count: count)
    } else {
      try writeAtOnce(to: destination)
      try renderInputs.record(file: path, context: context)
    }
  }

  private func write(_ wanted: [Shard], to shards: VideoShards, by renderInputs: RenderInputs) throws {
    let open = try wanted.filter { shard in
      let frames = shard.share(of: plan.numbers)
      guard job.options.resumes, try shards.isDone(shard, by: renderInputs, context: context(for: frames)) else {
        return true
      }
      statistics.keptFrames += frames.count
      return false
    }
    for shard in open {
      let frames = shard.share(of: plan.numbers)
      let context = context(for: frames)
      let sink = try shards.open(shard, by: renderInputs, context: context) { try sound(of: frames) }
      try deliver(frames, as: shards.encoding(in: context), to: sink)
    }
  }
}
