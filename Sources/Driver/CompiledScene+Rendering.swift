import FlipbookCPU
import FlipbookCore
import FlipbookJobs
import FlipbookPlatform

extension CompiledScene {
  static let cacheBudget: Int = 128 << 20

  package var isTransparent: Bool { canvas.background.alpha < 1 }
  package var isCaching: Bool { evaluator.isCaching }

  package func sampleTimes(ofFrameAt time: Fraction) -> [Fraction] {
    let blur = canvas.motionBlur
    return blur?.sampleTimes(ofFrameAt: time, frameRate: frameRate, end: evaluator.duration) ?? [time]
  }

  package func renderJob(
    to output: String, options: RenderOptions, cancellation: Cancellation, composers: SpareComposers = SpareComposers()
  ) -> RenderJob {
    RenderJob(source: self, output: output, options: options, cancellation: cancellation) { share in
      composers.lend(cacheBudget: cacheBudget(of: share), threads: share.threadsEach)
    }
  }

  /// A caller who asks for many frames keeps `composers`, which then paint only what has changed.
  package func frame(at time: Fraction, composers: SpareComposers? = nil) throws -> Frame {
    try requireSupportedProcessor()
    let backend = composers?.lend(cacheBudget: Self.cacheBudget / 2, threads: 1) ?? Composer(cacheBudget: 0)
    return try FrameRenderer(source: self, backend: backend).frame(at: time)
  }
}

extension FrameSource {
  /// However many jobs share the budget, each needs room for its last frame and a layer.
  func cacheBudget(of share: JobCount) -> Int {
    isCaching ? max(CompiledScene.cacheBudget / share.jobs, min(12 * pixelWidth * pixelHeight, 64 << 20)) : 0
  }
}
