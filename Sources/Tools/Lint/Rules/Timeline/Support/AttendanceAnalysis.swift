import FlipbookDriver
import FlipbookMotion

/// How a scene's views come and go.
struct TransitionUsageAnalysis: Analysis {
  /// `nil` for a scene with errors, or one too long to follow.
  let usage: TransitionUsage?

  init(of subject: LintContext) throws {
    usage = try subject.compiled.flatMap { try TransitionUsage(of: $0.evaluator) }
  }
}
