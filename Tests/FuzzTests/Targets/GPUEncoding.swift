import FlipbookCPU
import FlipbookRenderTree

@testable import FlipbookGPU

/// All that the GPU back end does on the processor. It needs no device.
func encodeForGPU(_ picture: Picture) throws {
  let listBuilder = GPUDisplayListBuilder(cacheBudget: 0)
  let encoder = Encoder(
    words: WordBuffer(limit: 1 << 24), listBuilder: listBuilder, shaders: ShaderKernels(),
    isOnOpaque: picture.background.alpha >= 1, isSoftware: false)
  _ = try encoder.job(for: listBuilder.plan(picture))
}
