import FlipbookCPU
import FlipbookCore
import FlipbookJobs
import FlipbookPlatform
import FlipbookRenderTree
import FlipbookShaderCPU

/// Where a render's time goes in the scene.
package struct Profile: Sendable {
  private static let listedViews: Int = 8

  /// CPU seconds a picture, the costliest first.
  package let views: [(name: String, span: SourceSpan, seconds: Double)]
  package let sampledFrames: Int
  package let shaders: [ShaderReport]

  /// Tables for people, ending in a line break.
  package var text: String {
    let total = max(views.reduce(0) { $0 + $1.seconds }, 1e-9)
    let costs = views.prefix(Self.listedViews).map { name, span, seconds in
      (seconds * 1000).printed(as: "%10.2f") + (seconds * 100 / total).printed(as: "%7.0f%%  ")
        + "\(span.file.path):\(span.line): \(name)\n"
    }
    let engines = shaders.map { shader in
      let compiling = shader.compileSeconds > 0 ? (shader.compileSeconds * 1000).printed(as: ", %.0f ms in clang") : ""
      return "shader \(shader.name): \(shader.engine.rawValue) (\(shader.reason)\(compiling))\n"
    }
    let header = "\nms a frame   share  costliest views, in \(sampledFrames) frame\(sampledFrames == 1 ? "" : "s")\n"
    return (costs.isEmpty ? "" : header + costs.joined()) + (engines.isEmpty ? "" : "\n" + engines.joined())
  }
}

extension CompiledScene {
  /// Draws some of a render's frames again, since timing each view would slow the render itself.
  package func profile(_ render: RenderStatistics, until cancellation: Cancellation) throws -> Profile {
    let frames = render.frameNumbers
    let shaders = ShaderEngines.shared.reports
    let composer = Composer(cacheBudget: isCaching ? Self.cacheBudget : 0)
    var frame = Frame(width: pixelWidth, height: pixelHeight)
    var costs: [SourceSpan: (name: String, span: SourceSpan, seconds: Double)] = [:]
    // A GPU draws many views in one pass, and the processor's times would say nothing of it.
    let count = render.gpu == nil ? min(12, (frames.count + 2) / 3) : 0
    for sample in frames.spread(atMost: count) {
      // The two frames before it fill the caches as a run would.
      for number in max(frames.lowerBound, sample - 2)...sample {
        try cancellation.check()
        _ = composer.takeViewCosts()
        let time = sampleTimes(ofFrameAt: render.stillTime ?? frameRate.time(ofFrame: number))[0]
        try composer.render(picture(at: time, marksViews: true), into: &frame)
      }
      for (mark, seconds) in composer.takeViewCosts() {
        let (name, span) = mark.written
        costs[span, default: (name, span, 0)].seconds += seconds / Double(count)
      }
    }
    return Profile(views: costs.values.sorted { $0.seconds > $1.seconds }, sampledFrames: count, shaders: shaders)
  }
}
