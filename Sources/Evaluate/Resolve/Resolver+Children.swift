import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree

// The children of a container, with those that are leaving, in paint order and inside their transitions.
extension Resolver {
  struct Children {
    var views: [ResolvedView] = []
    /// Takes the place of `views` where they were painted early.
    var painted: [RenderNode] = []
    var blends: ChildBlends?
  }

  private static let longList: Int = 16

  func resolveChildren(of view: PlacedView, _ motion: ViewMotion?, origin: Point, _ context: Context) throws -> Children
  {
    var inner = context
    inner.surroundings.viewTransform = context.surroundings.toCanvas
    inner.surroundings.ownShift = .zero
    if view.use.template != nil { inner.containerOrigin = origin }
    let step = route?.step(after: view.node.id)
    if view.use.isModifier {
      let places = step.map { $0.place..<$0.place + 1 } ?? view.children.indices
      return Children(views: try places.map { try resolve(view.children[$0], $0 == 0 ? context : inner) })
    }
    let removedViews = motion?.removedViews ?? []
    var halves: [PairHalf] = []
    if let step {
      let sibling = Self.sibling(at: step, in: view, removedViews: removedViews)
      return Children(views: try sibling.map { [try resolve($0, at: 0, in: view, inner, halves: &halves)] } ?? [])
    }
    var siblings = Sibling.inSourceOrder(
      childrenThatMayShow(of: view, hasRemovedViews: !removedViews.isEmpty, inner),
      removedViews: removedViews.filter { !$0.isGone(at: evaluation.time) })
    if siblings.contains(where: { $0.view.subview.traits.zIndex != 0 }) {
      siblings.sort { $0.view.subview.traits.zIndex < $1.view.subview.traits.zIndex }
    }
    var children = Children()
    let paint = siblings.count >= Self.longList && route == nil ? paintEarly : nil
    if paint == nil { children.views.reserveCapacity(siblings.count) }
    for index in siblings.indices {
      let child = try resolve(siblings[index], at: index, in: view, inner, halves: &halves)
      if let paint { children.painted.append(try paint(child)) } else { children.views.append(child) }
    }
    children.blends = try ChildBlends(
      pairs: pairs(of: halves, context), replacements: replacements(among: siblings, inner))
    return children
  }

  /// A removed view that reads the clock is built anew, and may then have other children than were indexed.
  private static func sibling(at step: TagIndex.Step, in view: PlacedView, removedViews: [RemovedView]) -> Sibling? {
    if step.isRemoved { return Sibling(view: removedViews[step.place].view, removed: removedViews[step.place]) }
    let isInPlace = view.children.indices.contains(step.place) && view.children[step.place].node.id == step.id
    return (isInPlace ? view.children[step.place] : view.children.first { $0.node.id == step.id }).map {
      Sibling(view: $0)
    }
  }

  private func resolve(
    _ sibling: Sibling, at index: Int, in container: PlacedView, _ context: Context, halves: inout [PairHalf]
  ) throws -> ResolvedView {
    var child = sibling.view
    let motion = motion(of: child)
    let isPlain = child.subview.traits.isPlain && motion?.transition == nil && motion?.arrival == nil
    if isPlain, sibling.removed == nil { return try resolve(child, context) }
    var own = context
    if let removed = sibling.removed {
      own.surroundings.shift += context.groupOrigin - removed.groupOrigin
      own.surroundings.isLeaving = true
      own.groupOrigin = removed.groupOrigin
      own.matchOffsets.merge(removed.matchOffsets) { $1 }
      // Its state is frozen, but its clock runs.
      child = try TreeBuilder(evaluation).layOut {
        try $0.rebuild(removed.view.subview).map(removed.view.replaced) ?? removed.view
      }
    }
    if !child.subview.traits.isPlain {
      if child.subview.traits.values.isRaised { own.surroundings.shift += lift(of: child, in: container, own) }
      if let offsets = motion?.match?.offsets { own.matchOffsets.merge(offsets) { $1 } }
    }
    let decorations = decorations(of: child, motion, isLeaving: sibling.removed != nil)
    if let route {
      route.presence *= 1 - (decorations.map(\.progress).max() ?? 0).clamped(to: 0...1)
      if route.atRest { return try resolve(child, own) }
    }
    halves += PairHalf.all(in: decorations, at: index, rect: shownRects(of: child, motion, own).drawn)
    return try resolve(child, motion, within: decorations[...], own)
  }
}
