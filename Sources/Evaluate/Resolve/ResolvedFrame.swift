import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

/// A scene at one moment: where every view shows, and with which values.
package struct ResolvedFrame {
  package let root: ResolvedView
  package let sceneContext: SceneContext
  /// The pass that made it, which painting carries on. It belongs to one thread.
  package let evaluation: Evaluation
  package let animations: ActiveAnimations

  /// Whether the view itself is arriving, leaving or cross-fading, by more than the tail of a spring.
  package func isInTransition(_ view: ResolvedView) -> Bool {
    let time = evaluation.time
    if let motion = animations.views.isEmpty ? nil : animations.views[view.id],
      [motion.transition, motion.arrival].contains(where: { $0?.isAllButOver(at: time) == false })
        || view.crossFade?.leaving.contains(where: { abs($0.weight) > 0.005 }) == true
    {
      return true
    }
    guard !view.placed.subview.traits.isPlain else { return false }
    return (view.placed.subview.traits.values.plays ?? []).contains { play in
      time >= play.start - 1e-9 && (!play.isInserting || play.animation.shareLeft(after: time - play.start) > 0.005)
    }
  }
}

extension Animation {
  /// How far from its target it will still be. A spring that swings through its target is not there yet.
  package func shareLeft(after elapsed: Double) -> Double {
    let rest = duration() - elapsed
    guard rest > 0 else { return 0 }
    return [0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4].map { abs(1 - progress(at: elapsed + $0 * min(rest, 5))) }.max() ?? 0
  }
}
