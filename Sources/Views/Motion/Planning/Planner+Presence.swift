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
    let survivors = Dictionary(zip(after.map(\.node.id), after.indices)) { first, _ in first }
    let previous = Dictionary(before.map { ($0.node.id, $0) }) { first, _ in first }

    // A transition that joins two branches needs to be named on only one of them.
    var context = context
    let changing = before.filter { survivors[$0.node.id] == nil } + after.filter { previous[$0.node.id] == nil }
    context.sharedPassage =
      changing.count != 2
      ? nil : changing.lazy.compactMap(\.subview.traits.values.passage).first(where: \.transition.joinsPair)

    // Ghosts old and new keep their order, each tied to the nearest view that is written before it and is there.
    var (leaving, returning, next) = ([Ghost](), [Digest: Ghost](), 0)
    for sibling in Sibling.inSourceOrder(before, ghosts: plan.views[new.node.id]?.ghosts ?? []) {
      let id = sibling.view.node.id
      if let index = survivors[id] {
        (next, returning[id]) = (index + 1, sibling.ghost)
      } else if var ghost = try sibling.ghost ?? remove(sibling.view, from: new.node.id, context) {
        while next < after.count, after[next].subview.place < sibling.view.subview.place { next += 1 }
        ghost.predecessor = next > 0 ? after[next - 1].node.id : nil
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
    matching.noteRemoved(view, from: parent)
    let end = try sendAway(view, context)
    return end > time ? Ghost(view: view, groupOrigin: context.groupBefore, end: end) : nil
  }

  private func insert(_ view: PlacedView, reviving leaving: Ghost?, _ context: Context) throws {
    var (ghost, passage) = (
      leaving,
      Passage(of: view, isInserting: true, borrowing: context.sharedPassage, otherwise: setting.scene.defaultTransition)
    )
    if ghost != nil, let running = plan.views[view.node.id]?.passage, !passage.takeOver(from: running, evaluation) {
      // A view that seems to have gone comes in by its insertion, not back by its removal.
      if running.isAllButOver(at: time) { ghost = nil } else { passage = running }
    }
    if let ghost {
      var revived = context
      (revived.groupBefore, revived.detours) = (ghost.groupOrigin, ghost.detours)
      try compare(ghost.view, view, revived)
    } else if !plan.views.isEmpty || !plan.triggers.isEmpty {
      // A view that comes anew has no past.
      view.walk {
        plan.views[$0.node.id] = nil
        newcomers.insert($0.node.use.scope.view)
      }
    }
    matching.noteInserted(view, isRevived: ghost != nil, context)
    try passage.head(for: 0, with: context.animation, evaluation)
    plan.views[view.node.id, default: ViewMotion()].passage = passage.end > time ? passage : nil
  }

  /// Starts the removal, and returns when it ends.
  private func sendAway(_ view: PlacedView, _ context: Context) throws -> Double {
    let animation = context.animation
    var motion = plan.views[view.node.id] ?? ViewMotion()
    var removal = Passage(
      of: view, isInserting: false, borrowing: context.sharedPassage, otherwise: setting.scene.defaultTransition)
    if var running = motion.passage, !removal.takeOver(from: running, evaluation) {
      if running.isInserting, !running.isPaired {
        try running.head(for: 0, with: animation, evaluation)
        motion.arrival = running
      } else {
        removal = running
      }
    }
    try removal.head(for: 1, with: animation, evaluation)
    motion.passage = removal.end > time ? removal : nil
    plan.views[view.node.id] = motion
    return removal.end
  }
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
