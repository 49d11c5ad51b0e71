import FlipbookComposer
import FlipbookCore
import FlipbookPipeline
import FlipbookPlatform

extension Movie {
  private static let cacheBudget: Int = 128 << 20

  /// `jobs` defaults to one a core.
  package func renderJob(to output: String, selection: FrameSelection, jobs: Int?, cancellation: Cancellation)
    -> RenderJob
  {
    let budget = performance.isCaching ? Self.cacheBudget / (jobs ?? Machine.coreCount) : 0
    return RenderJob(source: self, output: output, selection: selection, jobs: jobs, cancellation: cancellation) {
      Composer(cacheBudget: budget)
    }
  }

  package func frame(at time: Fraction) throws -> Frame {
    try requireSupportedProcessor()
    var frame = Frame(width: pixelWidth, height: pixelHeight)
    try Composer(cacheBudget: 0).render(picture(at: time), into: &frame)
    return frame
  }
}
