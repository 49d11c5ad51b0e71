import FlipbookCore
import FlipbookPlatform
import FlipbookRenderTree
import Synchronization

/// A device that has been started, and draws for any number of jobs.
package struct GPUBackend: Sendable {
  package let name: String
  package let isSoftware: Bool
  /// Called once on each worker thread.
  let make: @Sendable (any FrameSource, JobCount) -> any RenderBackend

  package init(
    name: String, isSoftware: Bool, make: @escaping @Sendable (any FrameSource, JobCount) -> any RenderBackend
  ) {
    self.name = name
    self.isSoftware = isSoftware
    self.make = make
  }
}

/// The devices of a machine.
package protocol GPUSupply: Sendable {
  associatedtype Device

  /// Costs next to nothing.
  var mayHaveHardware: Bool { get }
  /// Returns the GPUs, best first. With `withSoftware` it includes software renderers, and throws if there is none.
  func devices(withSoftware: Bool) throws -> [Device]
  func start(_ device: Device) throws -> GPUBackend
}

/// Decides between the processor and a GPU when the first job starts, for it and all that follow. No clock has a say,
/// so one command on one machine always gives the same bytes.
package final class BackendChoice: Sendable {
  package enum Preference: String, CaseIterable, Sendable {
    case auto, cpu, gpu
  }

  private let preference: Preference
  private let jobCount: Int
  private let supply: any GPUSupply
  private let cores: Int?
  private let decision: Mutex<Result<GPUBackend?, any Error>?> = Mutex(nil)

  /// `jobCount` jobs like the first are expected.
  package init(_ preference: Preference, jobCount: Int = 1, supply: some GPUSupply, cores: Int? = nil) {
    self.preference = preference
    self.jobCount = jobCount
    self.supply = supply
    self.cores = cores
  }

  /// `nil` for the processor.
  func gpu(for source: any FrameSource, _ plan: FramePlan, onNote: (Diagnostic) -> Void) throws -> GPUBackend? {
    guard preference == .gpu || preference == .auto && supply.mayHaveHardware else { return nil }
    return try decision.withLock { decision in
      let made = decision ?? Result { try onDeepStack { try decide(source, plan, onNote: onNote) } }
      decision = made
      return try made.get()
    }
  }

  private func decide(_ source: any FrameSource, _ plan: FramePlan, onNote: (Diagnostic) -> Void) throws -> GPUBackend?
  {
    let count = (plan.numbers.count / 25).clamped(to: (preference == .auto ? 1 : 0)...8)
    // The job itself reports an error of the scene, at its first frame.
    let samples = (0..<count).compactMap { sample in
      let number = plan.numbers.lowerBound + (2 * sample + 1) * plan.numbers.count / (2 * count)
      return try? source.picture(at: source.sampleTimes(ofFrameAt: plan.time(ofFrame: number))[0])
    }
    if preference == .gpu { return try firstThatDraws(samples, of: source, among: supply) }

    let pictures = Double(jobCount) * Double(plan.numbers.count * source.sampleTimes(ofFrameAt: .zero).count)
    let estimate = CostEstimate(samples)
    let saving = estimate.processorSeconds / Double(cores ?? Machine.coreCount) - estimate.gpuSeconds
    guard saving * pictures > estimate.gpuStartSeconds else { return nil }
    do { return try firstThatDraws(samples, of: source, among: supply) } catch let error as Diagnostic {
      onNote(
        Diagnostic(
          .note, rule: "gpu-unused", "rendering on the processor, since the GPU failed: \(error.message)",
          hint: "`--backend cpu` does not try it"))
      return nil
    }
  }

  /// Drawing the samples compiles their shaders and claims their memory, while there is still time to change course.
  private func firstThatDraws(_ samples: [Picture], of source: any FrameSource, among supply: some GPUSupply) throws
    -> GPUBackend?
  {
    var firstError: Diagnostic?
    for device in try supply.devices(withSoftware: preference == .gpu) {
      do {
        let gpu = try supply.start(device)
        // Some devices admit it only when they have started.
        if gpu.isSoftware, preference == .auto { continue }
        try draw(samples, of: source, on: gpu)
        return gpu
      } catch let error as Diagnostic {
        firstError = firstError ?? error
      }
    }
    if let firstError { throw firstError }
    return nil
  }

  private func draw(_ samples: [Picture], of source: any FrameSource, on gpu: GPUBackend) throws {
    guard !samples.isEmpty else { return }
    let alone = JobCount(requested: 1, frameCount: 1, pixelCount: source.pixelWidth * source.pixelHeight)
    let backend = gpu.make(source, alone)
    var frame = Frame(width: source.pixelWidth, height: source.pixelHeight)
    for picture in samples {
      do { try backend.render(picture, into: &frame) } catch let error as Diagnostic {
        if error.rule.hasPrefix("gpu-") { throw error }
      }
    }
  }
}
