import FlipbookCPU
import FlipbookCore
import FlipbookRenderTree

/// The GPU back end. It makes a display list as the CPU back end does, encodes that as passes over tiles, and waits
/// while the queue's device runs them. The frames of other threads' composers are drawn and read back meanwhile.
package final class GPUComposer: RenderBackend {
  private let queue: GPUQueue
  private let listBuilder: GPUDisplayListBuilder
  private let words: WordBuffer
  private let shaders: ShaderKernels = ShaderKernels()

  /// `cacheBudget` is the bytes of geometry kept from one frame to the next.
  package init(queue: GPUQueue, cacheBudget: Int) {
    self.queue = queue
    listBuilder = GPUDisplayListBuilder(cacheBudget: cacheBudget)
    words = WordBuffer(limit: queue.wordLimit)
  }

  package func render(_ picture: Picture, into frame: inout Frame) throws {
    precondition(frame.width == picture.width && frame.height == picture.height)
    guard !frame.pixels.isEmpty else { return }
    let encoder = Encoder(
      words: words, listBuilder: listBuilder, shaders: shaders, isOnOpaque: picture.background.alpha >= 1,
      isSoftware: queue.isSoftware)
    let status = try queue.run(try encoder.job(for: try listBuilder.plan(picture)), words: words, into: &frame)
    if let error = encoder.error(status.error) { throw error }
    if status.isCutShort { throw Diagnostic.tooBusy(queue.deviceName) }
  }
}
