import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

/// A transition that is playing. A view that comes back halfway keeps it, and so retraces its way.
package struct ActiveTransition: Sendable {
  package var parts: [(part: Transition.Part, residual: Residual)]
  package let scope: Scope
  package let isInserting: Bool
  /// 0 for a view that is there, and 1 for one that is leaving.
  package var target: Double

  /// The view's own transition, or else a borrowed one, not yet started.
  package init(
    of view: PlacedView, isInserting: Bool, borrowing borrowed: Traits.TransitionSpec?, otherwise fallback: Transition
  ) {
    let own = view.subview.traits.values.transition ?? borrowed
    let transition = own?.transition ?? fallback
    parts = (isInserting ? transition.insertion : transition.removal).map { ($0, Residual()) }
    scope = own?.scope ?? view.node.use.scope
    self.isInserting = isInserting
    target = isInserting ? 1 : 0
  }

  package var end: Double { parts.map(\.residual.end).max() ?? -.infinity }

  /// Whether it joins two views, which then keep their roles as old and new until it ends.
  package var isPaired: Bool { parts.contains { $0.part.pair != nil } }

  /// Whether no more than the tail of a spring is left. One that merely swings through its target is soon off it.
  package func isAllButOver(at time: Double) -> Bool {
    parts.allSatisfy { _, residual in
      [time, time + 0.03].allSatisfy { abs(residual.value(at: $0).first ?? 0) < 0.005 }
    }
  }

  /// Carries on from where the other is, if the two do the same to a view. Returns whether they do.
  package mutating func takeOver(from other: ActiveTransition, _ evaluation: Evaluation) -> Bool {
    let probe = Evaluation(like: evaluation)
    let rect = Rect(x: 0, y: 0, width: 100, height: 100)
    probe.geometry = Geometry(size: rect.size, frame: rect, viewport: rect)
    guard !other.isPaired, look(probe) == other.look(probe) else { return false }
    for index in parts.indices { parts[index].residual = other.parts[index].residual }
    return true
  }

  package mutating func head(for goal: Double, with ambient: Animation, _ evaluation: Evaluation) throws {
    for index in parts.indices {
      let animation = try parts[index].part.ownAnimation(in: scope, evaluation) ?? ambient
      // Without an animation the change is instant, even in the middle of a transition.
      if animation.isInstant { parts[index].residual = Residual() }
      parts[index].residual.add(
        [target - goal], with: animation, at: evaluation.time, tolerance: Animation.unitTolerance)
    }
    target = goal
  }

  /// Each part's modifiers halfway, by name and arguments. An error among those is reported when it is drawn.
  private func look(_ evaluation: Evaluation) -> [[Value?]] {
    parts.map { part, _ in
      let halfway = part.scope(within: scope, progress: 0.5, isInserting: isInserting)
      return part.modifiers.flatMap {
        [.string($0.entry.declaration.name)] + $0.arguments.map { try? $0.value(in: halfway, evaluation) }
      }
    }
  }
}
