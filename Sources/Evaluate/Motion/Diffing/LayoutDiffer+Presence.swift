import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookResolve
import FlipbookScene

// Insertions and removals. Only the outermost view that comes or goes plays its transition.
extension LayoutDiffer {
  func compareChildren(_ old: [PlacedView], _ new: [PlacedView], of parent: Digest, _ context: Context) throws {
    let isAlike =
      old.count == new.count
      && zip(old, new).allSatisfy {
        $0.node.id == $1.node.id && $0.subview.traits.isHidden == $1.subview.traits.isHidden
      }
    guard !isAlike else {
      for (first, second) in zip(old, new) where !first.subview.traits.isHidden {
        try compare(first, second, context)
      }
      return
    }
    let before = old.filter { !$0.subview.traits.isHidden }
    let after = new.filter { !$0.subview.traits.isHidden }
    var survivors = Dictionary(zip(after.map(\.node.id), after.indices)) { first, _ in first }
    var previous = Dictionary(before.map { ($0.node.id, $0) }) { first, _ in first }

    // A transition that joins two branches needs to be named on only one of them.
    var context = context
    let changing = before.filter { survivors[$0.node.id] == nil } + after.filter { previous[$0.node.id] == nil }
    context.sharedTransition =
      changing.count != 2
      ? nil : changing.lazy.compactMap(\.subview.traits.values.transition).first(where: \.transition.joinsPair)
    if changing.count == 2, before.count == after.count, Self.isMorph(from: changing[0], to: changing[1]) {
      let (leaving, arriving) = (changing[0].node.id, changing[1].node.id)
      survivors[leaving] = survivors[arriving]
      previous[arriving] = changing[0]
      var motion = animations.views.removeValue(forKey: leaving)
      if changing[0].children.isEmpty { motion?.arguments = [:] }
      animations.views[arriving] = motion
    }

    // Removed views old and new keep their order, each tied to the nearest view that is written before it and is there.
    var leaving = [RemovedView]()
    var returning = [Digest: RemovedView]()
    var next = 0
    for sibling in Sibling.inSourceOrder(before, removedViews: animations.views[parent]?.removedViews ?? []) {
      let id = sibling.view.node.id
      if let index = survivors[id] {
        next = index + 1
        returning[id] = sibling.removed
      } else if var removed = try sibling.removed ?? remove(sibling.view, from: parent, context) {
        while next < after.count, after[next].subview.place < sibling.view.subview.place { next += 1 }
        removed.predecessor = next > 0 ? after[next - 1].node.id : nil
        leaving.append(removed)
      }
    }
    if !leaving.isEmpty || animations.views[parent] != nil {
      animations.views[parent, default: ViewMotion()].removedViews = leaving
    }

    for (place, child) in after.enumerated() {
      if let first = previous[child.node.id] {
        try compare(first, child, context)
      } else if child.subview.traits.values.plays == nil {
        try insert(child, reviving: returning[child.node.id], context)
      } else if place > 0, sceneContext.scene.matchesViews {
        matching.noteSlideChange(from: after[place - 1], to: child)
      }
    }
  }

  /// Whether the two are shapes inside the same modifiers, of which one is to become the other.
  private static func isMorph(from old: PlacedView, to new: PlacedView) -> Bool {
    guard old.use.isModifier, new.use.isModifier else {
      return old.appearance?.becomesOtherShapes == true && new.appearance?.becomesOtherShapes == true
    }
    return old.use.template?.entry === new.use.template?.entry && old.children.count == 1 && new.children.count == 1
      && isMorph(from: old.children[0], to: new.children[0])
  }

  private func remove(_ view: PlacedView, from parent: Digest, _ context: Context) throws -> RemovedView? {
    guard view.subview.traits.values.plays == nil else { return nil }
    matching.noteRemoved(view, from: parent)
    let end = try sendAway(view, context)
    return end > time ? RemovedView(view: view, groupOrigin: context.groupBefore, end: end) : nil
  }

  private func insert(_ view: PlacedView, reviving leaving: RemovedView?, _ context: Context) throws {
    var removed = leaving
    var transition = ActiveTransition(
      of: view, isInserting: true, borrowing: context.sharedTransition, otherwise: sceneContext.scene.defaultTransition)
    if removed != nil, let running = animations.views[view.node.id]?.transition,
      !transition.takeOver(from: running, evaluation)
    {
      // A view that seems to have gone comes in by its insertion, not back by its removal.
      if running.isAllButOver(at: time) { removed = nil } else { transition = running }
    }
    if let removed {
      var revived = context
      revived.groupBefore = removed.groupOrigin
      revived.matchOffsets = removed.matchOffsets
      try compare(removed.view, view, revived)
    } else if !animations.views.isEmpty || !animations.triggers.isEmpty || !animations.witnessedEvents.isEmpty {
      // A view that comes anew has no past.
      view.walk {
        animations.views[$0.node.id] = nil
        newcomers.insert($0.node.use.scope.view)
      }
    }
    matching.noteInserted(view, isRevived: removed != nil, with: context.animation)
    try transition.head(for: 0, with: context.animation, evaluation)
    animations.views[view.node.id, default: ViewMotion()].transition = transition.end > time ? transition : nil
  }

  /// Starts the removal, and returns when it ends.
  private func sendAway(_ view: PlacedView, _ context: Context) throws -> Double {
    let animation = context.animation
    var motion = animations.views[view.node.id] ?? ViewMotion()
    var removal = ActiveTransition(
      of: view, isInserting: false, borrowing: context.sharedTransition, otherwise: sceneContext.scene.defaultTransition
    )
    if var running = motion.transition, !removal.takeOver(from: running, evaluation) {
      if running.isInserting, !running.isPaired {
        try running.head(for: 0, with: animation, evaluation)
        motion.arrival = running
      } else {
        removal = running
      }
    }
    try removal.head(for: 1, with: animation, evaluation)
    motion.transition = removal.end > time ? removal : nil
    animations.views[view.node.id] = motion
    return removal.end
  }
}
