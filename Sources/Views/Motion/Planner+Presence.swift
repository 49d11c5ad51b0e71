import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

// Insertions and removals. Only the outermost view that comes or goes plays its transition.
extension Planner {
  func compareChildren(_ old: PlacedView, _ new: PlacedView, _ context: Context) throws {
    let isAlike =
      old.children.count == new.children.count
      && zip(old.children, new.children).allSatisfy {
        $0.node.id == $1.node.id && $0.subview.traits.isHidden == $1.subview.traits.isHidden
      }
    guard !isAlike else {
      for (first, second) in zip(old.children, new.children) where !first.subview.traits.isHidden {
        try compare(first, second, context)
      }
      return
    }
    let (before, after) = (
      old.children.filter { !$0.subview.traits.isHidden }, new.children.filter { !$0.subview.traits.isHidden }
    )
    let survivors = Set(after.map(\.node.id))
    let previous = Dictionary(before.map { ($0.node.id, $0) }) { first, _ in first }

    // Ghosts old and new keep their order, each tied to the nearest view before it that stays.
    var (leaving, returning, predecessor) = ([Ghost](), [Digest: Ghost](), Digest?.none)
    for sibling in Sibling.inSourceOrder(before, ghosts: plan.views[new.node.id]?.ghosts ?? []) {
      let id = sibling.view.node.id
      if survivors.contains(id) {
        (predecessor, returning[id]) = (id, sibling.ghost)
      } else if var ghost = try sibling.ghost ?? remove(sibling.view, from: new.node.id, context) {
        ghost.predecessor = predecessor
        leaving.append(ghost)
      }
    }
    if !leaving.isEmpty || plan.views[new.node.id] != nil {
      plan.views[new.node.id, default: ViewMotion()].ghosts = leaving
    }

    for child in after {
      if let first = previous[child.node.id] {
        try compare(first, child, context)
      } else if child.subview.traits.values.plays == nil {
        try insert(child, reviving: returning[child.node.id], context)
      }
    }
  }

  private func remove(_ view: PlacedView, from parent: Digest, _ context: Context) throws -> Ghost? {
    guard view.subview.traits.values.plays == nil else { return nil }
    matching.noteRemoved(view, from: parent, shownShift: shownShift)
    let end = try turn(view, toward: 1, context)
    return end > time ? Ghost(view: view, groupOrigin: context.groupBefore, end: end) : nil
  }

  private func insert(_ view: PlacedView, reviving ghost: Ghost?, _ context: Context) throws {
    if let ghost {
      var revived = context
      (revived.groupBefore, revived.detours) = (ghost.groupOrigin, ghost.detours)
      try compare(ghost.view, view, revived)
    } else if !plan.views.isEmpty || !plan.triggers.isEmpty {
      // A view that comes anew has no past.
      var readers: Set<Digest> = []
      view.forEach {
        plan.views[$0.node.id] = nil
        readers.insert($0.node.use.scope.view)
      }
      plan.triggers = plan.triggers.filter { !readers.contains($0.key.view) }
      plan.readings = plan.readings.filter { !readers.contains($0.key.view) }
    }
    matching.noteInserted(view, isRevived: ghost != nil, context)
    _ = try turn(view, toward: 0, context)
  }

  /// Sends a view's progress toward 0 (in place) or 1 (away), and returns when it gets there.
  private func turn(_ view: PlacedView, toward target: Double, _ context: Context) throws -> Double {
    let own = view.subview.traits.values.passage
    let transition = own?.transition ?? setting.scene.defaultTransition
    var passage =
      plan.views[view.node.id]?.passage
      ?? Passage(
        parts: (target == 0 ? transition.insertion : transition.removal).map { ($0, Residual()) },
        scope: own?.scope ?? view.node.use.scope, isInserting: target == 0, target: target)
    passage.target = target
    for index in passage.parts.indices {
      let animation = try passage.parts[index].part.ownAnimation(in: passage.scope, evaluation) ?? context.animation
      // Without an animation the change is instant, even in the middle of a transition.
      if animation.isInstant { passage.parts[index].residual = Residual() }
      passage.parts[index].residual.add([1 - 2 * target], with: animation, at: time, tolerance: Animation.unitTolerance)
    }
    plan.views[view.node.id, default: ViewMotion()].passage = passage.end > time ? passage : nil
    return passage.end
  }

  private func shownShift(of id: Digest) -> Frames { Frames(vector: plan.views[id]?.frames.value(at: time) ?? []) }
}

/// A child that is there, or one that is leaving.
struct Sibling {
  let view: PlacedView
  var ghost: Ghost?

  /// A ghost whose predecessor has been cut away by the clock goes last. A view that is there again hides its ghost.
  static func inSourceOrder(_ views: [PlacedView], ghosts: [Ghost]) -> [Sibling] {
    guard !ghosts.isEmpty else { return views.map { Sibling(view: $0) } }
    let present = Set(views.map(\.node.id))
    let leaving = ghosts.filter { !present.contains($0.view.node.id) }.map { Sibling(view: $0.view, ghost: $0) }
    let followers = Dictionary(grouping: leaving) { $0.ghost?.predecessor }
    return (followers[nil] ?? []) + views.flatMap { [Sibling(view: $0)] + (followers[$0.node.id] ?? []) }
      + leaving.filter { $0.ghost?.predecessor.map(present.contains) == false }
  }
}
