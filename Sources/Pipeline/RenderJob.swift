import FlipbookCore
import FlipbookOutput
import FlipbookPlatform
import FlipbookRenderTree

/// Renders a scene, or part of it, to one output. The bytes do not depend on the number of jobs.
package struct RenderJob: Sendable {
  private let source: any FrameSource
  private let output: String
  private let selection: FrameSelection
  private let jobs: Int?
  private let cancellation: Cancellation
  private let makeBackend: @Sendable () -> any RenderBackend

  /// `jobs` defaults to one a core. `makeBackend` is called once on each worker thread.
  package init(
    source: any FrameSource, output: String, selection: FrameSelection = .all, jobs: Int? = nil,
    cancellation: Cancellation = Cancellation(), makeBackend: @escaping @Sendable () -> any RenderBackend
  ) {
    (self.source, self.output, self.selection) = (source, output, selection)
    (self.jobs, self.cancellation, self.makeBackend) = (jobs, cancellation, makeBackend)
  }

  /// Throws `UsageError`, `Interrupted`, or a `Diagnostic` for a fault of the scene or the run.
  /// Both closures are called on the calling thread; `onDiagnostic` gets the warnings and notes.
  @discardableResult
  package func run(
    onProgress: (RenderProgress) -> Void = { _ in }, onDiagnostic: @escaping (Diagnostic) -> Void = { _ in }
  ) throws -> RenderStatistics {
    let start = monotonicSeconds()
    let destination = try Destination(output, inputPaths: source.inputPaths)
    let plan = try FramePlan(selection, of: source, for: destination)
    try requireSupportedProcessor()
    let count = JobCount(
      requested: jobs, frameCount: plan.numbers.count, pixelCount: source.pixelWidth * source.pixelHeight,
      cores: Machine.coreCount, memoryLimit: Machine.memoryLimit)
    for case let note? in [plan.note, count.note] { onDiagnostic(note) }

    func advance(_ stage: RenderProgress.Stage, to completed: Int) {
      source.takeWarnings().forEach(onDiagnostic)
      onProgress(RenderProgress(stage: stage, completed: completed, total: plan.numbers.count))
    }
    defer { source.takeWarnings().forEach(onDiagnostic) }
    var phases = RenderStatistics.Phases()
    if !destination.canRollBack {
      phases.layout = try check(plan, count: count) { advance(.checking, to: $0) }
      // Files that the scene names by an expression are known only now.
      _ = try Destination(output, inputPaths: source.inputPaths)
    }

    let sink = try destination.open(
      SinkContext(
        width: source.pixelWidth, height: source.pixelHeight, frameRate: source.frameRate,
        isWholeScene: selection == .all, cancellation: cancellation, report: onDiagnostic))
    do {
      try render(plan, count: count, as: destination.encoding, to: sink, phases: &phases) {
        advance(.rendering, to: $0)
      }
      if destination.canRollBack { _ = try Destination(output, inputPaths: source.inputPaths) }
      try timing(&phases.write, sink.finish)
    } catch {
      sink.abandon()
      // Ctrl-C also ends the reader of our pipe, and that is not a second fault.
      try cancellation.check()
      throw error
    }
    return RenderStatistics(
      frames: plan.numbers.count, width: source.pixelWidth, height: source.pixelHeight, jobs: count.jobs,
      wallSeconds: monotonicSeconds() - start, phases: phases, peakMemory: Machine.peakMemory)
  }

  /// Lays every frame out and keeps nothing. Returns the seconds that took.
  private func check(_ plan: FramePlan, count: JobCount, advance: (Int) -> Void) throws -> Double {
    var total = 0.0
    advance(0)
    let work = OrderedWork<Double>(
      numbers: plan.numbers, threadCount: count.jobs, window: 64 * count.jobs, cancellation: cancellation)
    try work.run {
      { number in
        var seconds = 0.0
        _ = try timing(&seconds) { try source.picture(at: plan.time(ofFrame: number)) }
        return seconds
      }
    } consume: { number, seconds in
      total += seconds
      advance(number - plan.numbers.lowerBound + 1)
    }
    return total
  }

  private func render(
    _ plan: FramePlan, count: JobCount, as encoding: FrameEncoding, to sink: any FrameSink,
    phases: inout RenderStatistics.Phases, advance: (Int) -> Void
  ) throws {
    let spares = Monitor<[EncodedFrame]>([])
    advance(0)
    let work = OrderedWork<FrameWorker.Product>(
      numbers: plan.numbers, threadCount: count.jobs, window: count.window, cancellation: cancellation)
    try work.run {
      let worker = FrameWorker(source: source, backend: makeBackend(), encoder: encoding.makeEncoder())
      return { try worker.makeFrame(at: plan.time(ofFrame: $0), in: spares.update { $0.popLast() } ?? EncodedFrame()) }
    } consume: { number, product in
      try timing(&phases.write) { try sink.write(product.frame, number: number) }
      spares.update { $0.append(product.frame) }
      phases.layout += product.phases.layout
      phases.compose += product.phases.compose
      phases.encode += product.phases.encode
      advance(number - plan.numbers.lowerBound + 1)
    }
  }
}
