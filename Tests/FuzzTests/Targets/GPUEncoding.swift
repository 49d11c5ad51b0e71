import FlipbookComposer
import FlipbookRenderTree

@testable import FlipbookGPUComposer

/// All that the GPU back end does on the processor. It needs no device.
func encodeForGPU(_ picture: Picture) throws {
  let drafter = Drafter(cacheBudget: 0)
  let encoder = Encoder(
    words: WordBuffer(limit: 1 << 24), drafter: drafter, shaders: ShaderKernels(),
    isOnOpaque: picture.background.alpha >= 1, isSoftware: false)
  _ = try encoder.job(for: drafter.plan(picture))
}
