import FlipbookCore
import FlipbookOutput
import FlipbookPlatform
import FlipbookRenderTree

/// A job under way: it lays out and draws runs of frames, and keeps count. Use it from one thread.
final class RenderRun {
  let job: RenderJob
  let plan: FramePlan
  let count: JobCount
  /// This shard's part of the plan, or else all of it.
  let share: Range<Int>
  let report: (Diagnostic) -> Void
  private let onProgress: (RenderProgress) -> Void
  private(set) var gpu: GPUBackend?
  /// Set if the run writes a manifest.
  var renderInputs: RenderInputs?
  /// Keeps the finished segments of a video under `--resume`.
  var resumeStore: DiskCache?
  var statistics: RenderStatistics
  private(set) var written: Int = 0
  private var lastInputCheck: Double = 0
  private var reportedRules: Set<String> = []

  init(
    _ job: RenderJob, to destination: Destination, onProgress: @escaping (RenderProgress) -> Void,
    report: @escaping (Diagnostic) -> Void
  ) throws {
    let source = job.source
    let options = job.options
    self.job = job
    self.onProgress = onProgress
    self.report = report
    plan = try FramePlan(options.selection, of: source, for: destination)
    share = options.shard?.share(of: plan.numbers) ?? plan.numbers
    count = JobCount(
      requested: options.jobs, frameCount: share.count, pixelCount: source.pixelWidth * source.pixelHeight,
      isBlurred: source.sampleTimes(ofFrameAt: .zero).count > 1)
    statistics = RenderStatistics(
      frameNumbers: share, stillTime: plan.exactTime, width: source.pixelWidth, height: source.pixelHeight,
      jobs: count.jobs)
    if options.selection == .all, destination.moves, source.frameCount == 1 {
      try onDeepStack { try source.requireKnownLength() }
    }
    if options.shard != nil, case .folder(let folder) = destination, fileKind(at: folder) != nil {
      // The frames of another shard may read one that this shard writes.
      _ = try Destination(job.output, inputPaths: onDeepStack { try source.allInputPaths(until: job.cancellation) })
    }
    if options.ownsProcess, source.playsMedia { keepFreedMemory() }
    try requireUnchangedInputs()
    for case let note? in [plan.note, count.note] { report(note) }
  }

  func chooseBackend() throws {
    let start = monotonicSeconds()
    gpu = try job.options.backend?.gpu(for: job.source, plan, onNote: report)
    statistics.gpu = gpu.map { ($0.name, monotonicSeconds() - start) }
  }

  func context(for frames: Range<Int>) -> SinkContext {
    let source = job.source
    let options = job.options
    var context = SinkContext(
      width: source.pixelWidth, height: source.pixelHeight, frameRate: source.frameRate, frameCount: frames.count,
      isWholeScene: options.selection == .all && options.shard == nil, isTransparent: source.isTransparent,
      quality: options.quality, ffmpegArguments: options.ffmpegArguments, cancellation: job.cancellation,
      report: reportOnce)
    context.firstFrame = frames.lowerBound
    context.replacesForeignFrames = options.replacesForeignFrames
    return context
  }

  /// Each segment of a video would say the same again.
  private func reportOnce(_ diagnostic: Diagnostic) {
    if reportedRules.insert(diagnostic.rule).inserted { report(diagnostic) }
  }

  func sound(of frames: Range<Int>) throws -> SoundFeed? {
    try onDeepStack { try job.source.sound(ofFrames: frames, until: job.cancellation) }
  }

  /// Lays every frame of the share out, and keeps nothing.
  func check() throws {
    try layOut(share) { [job] time in
      for moment in job.source.sampleTimes(ofFrameAt: time) { try job.source.validateFrame(at: moment) }
    } consume: { _, _ in
    }
  }

  /// Runs a pass that draws nothing over some frames, on all threads, and hands its results over in order.
  func layOut<Value: Sendable>(
    _ frames: Range<Int>, by pass: @escaping @Sendable (Fraction) throws -> Value, consume: (Int, Value) -> Void
  ) throws {
    guard !frames.isEmpty else { return }
    // Handing over one frame at a time would cost as much as laying out a simple one.
    let batch = min(8, (frames.count - 1) / count.jobs + 1)
    advance(.checking, to: 0, of: frames.count)
    let work = OrderedWork<(values: [Value], seconds: Double)>(
      numbers: 0..<(frames.count - 1) / batch + 1, threadCount: count.jobs, window: 2 * count.jobs,
      cancellation: job.cancellation)
    try work.run { [job, plan] in
      { index in
        var seconds = 0.0
        let values = try frames.dropFirst(index * batch).prefix(batch).map { number in
          try job.cancellation.check()
          return try timing(&seconds) { try pass(plan.time(ofFrame: number)) }
        }
        return (values, seconds)
      }
    } consume: { index, result in
      statistics.phases.layout += result.seconds
      for (number, value) in zip(frames.dropFirst(index * batch), result.values) { consume(number, value) }
      advance(.checking, to: min(frames.count, (index + 1) * batch), of: frames.count)
    }
    try protectInputs()
  }

  /// Finishes the sink, or abandons it.
  func deliver(_ frames: Range<Int>, without kept: Set<Int> = [], as encoding: FrameEncoding, to sink: any Sink)
    throws
  {
    do {
      switch sink.intake {
      case .frames(let sink): try render(frames, without: kept, as: encoding, to: sink)
      case .segments(let video): try render(frames, to: video)
      }
      try job.cancellation.check()
      try protectInputs()
      try timing(&statistics.phases.write, sink.finish)
    } catch {
      sink.abandon()
      // Ctrl-C also ends the reader of our pipe, and that is not a second error.
      try job.cancellation.check()
      // A file that is being replaced looks damaged.
      try requireUnchangedInputs()
      throw error
    }
  }

  /// Files that the scene names by an expression are known only once it has been laid out.
  private func protectInputs() throws {
    _ = try Destination(job.output, inputPaths: job.source.loadedPaths)
    try requireUnchangedInputs()
  }

  private func requireUnchangedInputs() throws {
    lastInputCheck = monotonicSeconds()
    try job.requireUnchangedInputs()
  }

  private func render(_ frames: Range<Int>, without kept: Set<Int>, as encoding: FrameEncoding, to sink: any FrameSink)
    throws
  {
    let store = FrameStore()
    let prefetcher = count.jobs > 1 ? try Prefetcher(for: job.source) : nil
    defer { prefetcher?.stop() }
    advance(.rendering, to: written, of: statistics.frames)
    let work = OrderedWork<FrameWorker.Product?>(
      numbers: frames, threadCount: count.jobs, window: count.window, cancellation: job.cancellation)
    try work.run { [job, plan, count, gpu] in
      let worker = FrameWorker(
        source: job.source, backend: gpu?.make(job.source, count) ?? job.makeBackend(count),
        encoder: encoding.makeEncoder(threads: count.threadsEach),
        store: store, reusesFrames: job.source.isCaching && frames.count > 1)
      return { kept.contains($0) ? nil : try worker.makeFrame(at: plan.time(ofFrame: $0)) }
    } consume: { number, product in
      guard let product else { return }
      if case let ahead = number + 4 * count.window, frames.contains(ahead), ahead.isMultiple(of: count.window) {
        prefetcher?.request(plan.time(ofFrame: ahead))
      }
      let encoded = try product.frame.content(until: job.cancellation)
      try timing(&statistics.phases.write) { try sink.write(encoded, number: number) }
      store.noteWritten(product.frame)
      statistics.reusedFrames += product.isReused ? 1 : 0
      statistics.phases += product.phases
      try noteWritten(upTo: written + 1)
    }
  }

  /// Reports progress, and now and then looks whether an input has changed.
  func noteWritten(upTo count: Int) throws {
    if written == 0 && count > 0 || monotonicSeconds() - lastInputCheck > 0.25 {
      try renderInputs?.noteLoadedFiles()
      try requireUnchangedInputs()
    }
    while written < count {
      written += 1
      advance(.rendering, to: written, of: statistics.frames)
    }
  }

  func advance(_ stage: RenderProgress.Stage, to completed: Int, of total: Int) {
    job.source.takeWarnings().forEach(report)
    onProgress(RenderProgress(stage: stage, completed: completed, total: total))
  }
}
