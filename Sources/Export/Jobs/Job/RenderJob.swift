import FlipbookCore
import FlipbookOutput
import FlipbookPlatform
import FlipbookRenderTree

/// Renders a scene, or part of it, to one output. The bytes do not depend on the number of jobs.
package struct RenderJob: Sendable {
  let source: any FrameSource
  let output: String
  let options: RenderOptions
  let cancellation: Cancellation
  let makeBackend: @Sendable (JobCount) -> any RenderBackend

  /// `makeBackend` is called once on each worker thread, unless the options choose a GPU.
  package init(
    source: any FrameSource, output: String, options: RenderOptions = RenderOptions(),
    cancellation: Cancellation = Cancellation(), makeBackend: @escaping @Sendable (JobCount) -> any RenderBackend
  ) {
    self.source = source
    self.output = output
    self.options = options
    self.cancellation = cancellation
    self.makeBackend = makeBackend
  }

  /// Throws `UsageError`, `Interrupted`, or a `Diagnostic` for an error of the scene or the run.
  /// Both closures are called on the calling thread; `onDiagnostic` gets the warnings and notes.
  @discardableResult
  package func run(
    onProgress: (RenderProgress) -> Void = { _ in }, onDiagnostic: @escaping (Diagnostic) -> Void = { _ in }
  ) throws -> RenderStatistics {
    try withRun(onProgress: onProgress, onDiagnostic: onDiagnostic) { run, destination in
      try run.chooseBackend()
      try run.write(to: destination)
    }
  }

  /// Looks for the errors of the scene and the options, and touches no output. Returns the frames that it would make.
  package func check(onProgress: (RenderProgress) -> Void, onDiagnostic: @escaping (Diagnostic) -> Void) throws
    -> Range<Int>
  {
    try withRun(onProgress: onProgress, onDiagnostic: onDiagnostic) { run, _ in try run.check() }.frameNumbers
  }

  /// Where encoded segments and sound are kept from one run to the next.
  var cache: DiskCache? { source.isCaching && buildIdentity != nil ? options.cache : nil }

  func requireUnchangedInputs() throws {
    try options.inputs.requireCurrent(source.inputPaths + source.loadedPaths + options.ffmpegInputs)
  }

  private func withRun(
    onProgress: (RenderProgress) -> Void, onDiagnostic: @escaping (Diagnostic) -> Void,
    _ body: (RenderRun, Destination) throws -> Void
  ) throws -> RenderStatistics {
    let start = monotonicSeconds()
    // First, since all of the Output module is built for AVX2.
    try requireSupportedProcessor()
    let destination = try Destination(output, inputPaths: source.inputPaths + options.ffmpegInputs)
    try destination.check(ffmpegArguments: options.ffmpegArguments)
    try destination.check(isShard: options.shard != nil, resumes: options.resumes)
    defer { source.takeWarnings().forEach(onDiagnostic) }
    var statistics = try withoutActuallyEscaping(onProgress) { onProgress in
      let run = try RenderRun(self, to: destination, onProgress: onProgress, report: onDiagnostic)
      try body(run, destination)
      return run.statistics
    }
    statistics.wallSeconds = monotonicSeconds() - start
    statistics.peakMemory = Machine.peakMemory
    return statistics
  }
}
