import FlipbookCPU
import FlipbookCore
import FlipbookDevice
import FlipbookGPU
import FlipbookRenderTree

/// Draws each picture on the processor and on a GPU, and fails unless the two agree. The frame is the processor's, so
/// that whatever a test finds in it holds for the GPU's to within the agreement.
package final class BothBackends: RenderBackend {
  package struct Disagreement: Error, CustomStringConvertible {
    package let description: String
  }

  /// All tests share one device, on which each kernel is compiled once.
  package static let queue: Result<GPUQueue, any Error> = Result { try GPUQueue(GPUDevice.all()[0]) }

  package init() {}

  package func render(_ picture: Picture, into frame: inout Frame) throws {
    var other = frame
    let gpu = GPUComposer(queue: try Self.queue.get(), cacheBudget: 0)
    let found = Result { try gpu.render(picture, into: &other) }
    do { try Composer(cacheBudget: 0).render(picture, into: &frame) } catch let error as Diagnostic {
      guard case .failure(let same as Diagnostic) = found, same.rule == error.rule else {
        throw Disagreement(description: "the processor fails with `\(error.message)`, and the GPU gives \(found)")
      }
      throw error
    }
    try found.get()
    let difference = Difference(frame, other)
    guard difference.isSlight else { throw Disagreement(description: "the GPU's picture differs: \(difference)") }
  }
}
