import FlipbookCore
import FlipbookOutput
import FlipbookPlatform

// A video in segments: all frames are identified first, and then the segments that the cache lacks are made side by side.
extension RenderRun {
  func render(_ frames: Range<Int>, to video: SegmentedVideo) throws {
    if job.options.ownsProcess, video.codec.callsX264 { keepFreedMemory() }
    let memory = Machine.memoryLimit
    let pictures = KeptPictures(budget: job.source.isCaching ? min(128 << 20, memory / 16) : 0)
    let segments = try cut(frames, keeping: pictures)
    let maker = SegmentMaker(
      job, plan: plan, codec: video.codec, pictures: pictures, backend: Digest().adding(gpu?.name ?? ""),
      resumeStore: resumeStore
    ) { [job, count, gpu] in gpu?.make(job.source, count) ?? job.makeBackend(count) }
    defer { maker.trimCache() }
    try video.start(segmentCount: segments.count)

    let missing = segments.indices.filter { !maker.has(segments[$0]) }
    let jobs = count.jobs
    let atOnce = min(jobs, segments.count, max(1, memory / 4 / video.codec.memoryOfEach))
    let work = OrderedWork<EncodedSegment>(
      numbers: segments.indices, threadCount: atOnce, window: 4 * atOnce + 16, cancellation: job.cancellation)
    let before = written
    advance(.rendering, to: before, of: statistics.frames)
    func noteProgress() throws { try noteWritten(upTo: before + maker.tally.withLock { $0.frames }) }
    try work.run {
      { index in
        // The last few segments get the threads for which no other is left.
        let left = missing.count - missing.partitionIndex { $0 >= index }
        return try maker.make(segments[index], threads: (jobs - 1) / left.clamped(to: 1...atOnce) + 1)
      }
    } consume: { index, segment in
      try timing(&statistics.phases.write) { try video.append(segment, frames: segments[index].frames) }
    } whileWaiting: {
      try noteProgress()
    }
    try noteProgress()
    let tally = maker.tally.withLock { $0 }
    statistics.reusedFrames += tally.reusedFrames
    statistics.cachedFrames += tally.cachedFrames
    if resumeStore != nil { statistics.keptFrames += tally.cachedFrames }
    statistics.phases += tally.phases
  }

  private func cut(_ frames: Range<Int>, keeping pictures: KeptPictures) throws -> [Segment] {
    var cutter = SegmentCutter(firstFrame: frames.lowerBound, frameRate: job.source.frameRate)
    var last: Digest?
    try layOut(frames) { [job] time in
      try job.source.identifyFrame(at: time)
    } consume: { number, identity in
      if let picture = identity.picture, identity.digest != last { pictures.keep(picture, ofFrame: number) }
      last = identity.digest
      cutter.add(identity)
    }
    return cutter.finish()
  }
}
