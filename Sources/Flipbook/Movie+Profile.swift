import FlipbookComposer
import FlipbookCore
import FlipbookPipeline
import FlipbookRenderTree
import FlipbookShaderCPU

/// Where a render's time goes in the scene.
package struct Profile: Sendable {
  private static let listedViews: Int = 8

  /// Seconds a frame, the costliest first.
  package let views: [(mark: ViewMark, seconds: Double)]
  package let sampledFrames: Int
  package let shaders: [ShaderReport]

  /// Tables for people, ending in a line break.
  package var text: String {
    let total = max(views.reduce(0) { $0 + $1.seconds }, 1e-9)
    let costs = views.prefix(Self.listedViews).map { mark, seconds in
      (seconds * 1000).printed(as: "%10.2f") + (seconds * 100 / total).printed(as: "%7.0f%%  ")
        + "\(mark.span.file.path):\(mark.span.line): \(mark.name)\n"
    }
    let engines = shaders.map { shader in
      let compiling = shader.compileSeconds > 0 ? (shader.compileSeconds * 1000).printed(as: ", %.0f ms in clang") : ""
      return "shader \(shader.name): \(shader.engine.rawValue) (\(shader.reason)\(compiling))\n"
    }
    let header = "\nms a frame   share  costliest views, in \(sampledFrames) frame\(sampledFrames == 1 ? "" : "s")\n"
    return (costs.isEmpty ? "" : header + costs.joined()) + (engines.isEmpty ? "" : "\n" + engines.joined())
  }
}

extension Movie {
  /// Draws some of the frames again, since timing each view would slow the render itself.
  package func profile(of frames: Range<Int>) throws -> Profile {
    let shaders = ShaderEngines.shared.reports
    let composer = Composer(cacheBudget: isCaching ? Self.cacheBudget : 0)
    var (frame, costs) = (Frame(width: pixelWidth, height: pixelHeight), [ViewMark: Double]())
    let count = min(12, (frames.count + 2) / 3)
    for sample in (0..<count).map({ frames.lowerBound + (2 * $0 + 1) * frames.count / (2 * count) }) {
      // The two frames before it fill the caches as a run would.
      for number in max(frames.lowerBound, sample - 2)...sample {
        _ = composer.takeViewCosts()
        try composer.render(picture(at: frameRate.time(ofFrame: number), marksViews: true), into: &frame)
      }
      costs.merge(composer.takeViewCosts(), uniquingKeysWith: +)
    }
    let views = costs.map { (mark: $0.key, seconds: $0.value / Double(count)) }.sorted { $0.seconds > $1.seconds }
    return Profile(views: views, sampledFrames: count, shaders: shaders)
  }
}
