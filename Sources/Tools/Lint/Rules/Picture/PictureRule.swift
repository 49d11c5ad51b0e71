import FlipbookCore

/// A rule about a scene that can be drawn.
protocol PictureRule: Rule {
  func check(_ sampled: SampledFrames) throws -> [Diagnostic]
}

extension PictureRule {
  func check(_ subject: LintContext) throws -> [Diagnostic] {
    guard let sampled = try subject.analysis(SamplingAnalysis.self).sampled, sampled.error == nil else { return [] }
    return try check(sampled).fewPerPlace
  }
}
