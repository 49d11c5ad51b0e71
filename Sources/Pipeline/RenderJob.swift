import FlipbookCore
import FlipbookOutput
import FlipbookPlatform
import FlipbookRenderTree

/// Renders a scene, or part of it, to one output. The bytes do not depend on the number of jobs.
package struct RenderJob: Sendable {
  private let source: any FrameSource
  private let output: String
  private let options: RenderOptions
  private let cancellation: Cancellation
  private let makeBackend: @Sendable (JobCount) -> any RenderBackend

  /// `makeBackend` is called once on each worker thread, unless the options choose a GPU.
  package init(
    source: any FrameSource, output: String, options: RenderOptions = RenderOptions(),
    cancellation: Cancellation = Cancellation(), makeBackend: @escaping @Sendable (JobCount) -> any RenderBackend
  ) {
    (self.source, self.output, self.options) = (source, output, options)
    (self.cancellation, self.makeBackend) = (cancellation, makeBackend)
  }

  /// Throws `UsageError`, `Interrupted`, or a `Diagnostic` for a fault of the scene or the run.
  /// Both closures are called on the calling thread; `onDiagnostic` gets the warnings and notes.
  @discardableResult
  package func run(
    onProgress: (RenderProgress) -> Void = { _ in }, onDiagnostic: @escaping (Diagnostic) -> Void = { _ in }
  ) throws -> RenderStatistics {
    let start = monotonicSeconds()
    // First, since all of the Output module is built for AVX2.
    try requireSupportedProcessor()
    let destination = try Destination(output, inputPaths: source.inputPaths)
    try destination.check(ffmpegArguments: options.ffmpegArguments)
    let plan = try FramePlan(options.selection, of: source, for: destination)
    let count = JobCount(
      requested: options.jobs, frameCount: plan.numbers.count, pixelCount: source.pixelWidth * source.pixelHeight,
      isBlurred: source.moments(ofFrameAt: .zero).count > 1)
    for case let note? in [plan.note, count.note] { onDiagnostic(note) }

    func advance(_ stage: RenderProgress.Stage, to completed: Int) {
      source.takeWarnings().forEach(onDiagnostic)
      onProgress(RenderProgress(stage: stage, completed: completed, total: plan.numbers.count))
    }
    defer { source.takeWarnings().forEach(onDiagnostic) }
    var statistics = RenderStatistics(
      frameNumbers: plan.numbers, stillTime: plan.exactTime, width: source.pixelWidth, height: source.pixelHeight,
      jobs: count.jobs)
    let choosing = monotonicSeconds()
    let gpu = try options.backend?.gpu(for: source, plan, onNote: onDiagnostic)
    statistics.gpu = gpu.map { ($0.name, monotonicSeconds() - choosing) }
    if !destination.canRollBack {
      statistics.phases.layout = try check(plan, count: count) { advance(.checking, to: $0) }
      // Files that the scene names by an expression are known only now.
      _ = try Destination(output, inputPaths: source.inputPaths)
    }

    let context = SinkContext(
      width: source.pixelWidth, height: source.pixelHeight, frameRate: source.frameRate,
      frameCount: plan.numbers.count, isWholeScene: options.selection == .all, isTransparent: source.isTransparent,
      quality: options.quality, ffmpegArguments: options.ffmpegArguments, cancellation: cancellation,
      report: onDiagnostic)
    let sink = try destination.open(context) {
      try onDeepStack { try source.sound(ofFrames: plan.numbers, until: cancellation) }
    }
    do {
      try render(plan, count: count, on: gpu, as: destination.encoding(in: context), to: sink, statistics: &statistics)
      {
        advance(.rendering, to: $0)
      }
      if destination.canRollBack { _ = try Destination(output, inputPaths: source.inputPaths) }
      try timing(&statistics.phases.write, sink.finish)
    } catch {
      sink.abandon()
      // Ctrl-C also ends the reader of our pipe, and that is not a second fault.
      try cancellation.check()
      throw error
    }
    (statistics.wallSeconds, statistics.peakMemory) = (monotonicSeconds() - start, Machine.peakMemory)
    return statistics
  }

  /// Lays every frame out and keeps nothing. Returns the seconds that took.
  private func check(_ plan: FramePlan, count: JobCount, advance: (Int) -> Void) throws -> Double {
    // Handing over one frame at a time would cost as much as laying out a simple one.
    let (frames, batch) = (plan.numbers.count, min(16, (plan.numbers.count - 1) / count.jobs + 1))
    var total = 0.0
    advance(0)
    let work = OrderedWork<Double>(
      numbers: 0..<(frames - 1) / batch + 1, threadCount: count.jobs, window: 4 * count.jobs,
      cancellation: cancellation)
    try work.run {
      { index in
        var seconds = 0.0
        for number in plan.numbers.dropFirst(index * batch).prefix(batch) {
          for moment in source.moments(ofFrameAt: plan.time(ofFrame: number)) {
            try cancellation.check()
            try timing(&seconds) { try source.rehearse(at: moment) }
          }
        }
        return seconds
      }
    } consume: { index, seconds in
      total += seconds
      advance(min(frames, (index + 1) * batch))
    }
    return total
  }

  private func render(
    _ plan: FramePlan, count: JobCount, on gpu: GPUBackend?, as encoding: FrameEncoding, to sink: any FrameSink,
    statistics: inout RenderStatistics, advance: (Int) -> Void
  ) throws {
    let store = FrameStore()
    advance(0)
    let work = OrderedWork<FrameWorker.Product>(
      numbers: plan.numbers, threadCount: count.jobs, window: count.window, cancellation: cancellation)
    try work.run {
      let worker = FrameWorker(
        source: source, backend: gpu?.make(source, count) ?? makeBackend(count),
        encoder: encoding.makeEncoder(threads: count.threadsEach),
        store: store, reusesFrames: source.isCaching && plan.numbers.count > 1)
      return { try worker.makeFrame(at: plan.time(ofFrame: $0)) }
    } consume: { number, product in
      let encoded = try product.frame.content(until: cancellation)
      try timing(&statistics.phases.write) { try sink.write(encoded, number: number) }
      store.noteWritten(product.frame)
      statistics.reusedFrames += product.isReused ? 1 : 0
      statistics.phases.layout += product.phases.layout
      statistics.phases.compose += product.phases.compose
      statistics.phases.encode += product.phases.encode
      advance(number - plan.numbers.lowerBound + 1)
    }
  }
}
