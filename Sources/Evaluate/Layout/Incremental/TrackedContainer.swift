import FlipbookCore

/// A container of an `IncrementalLayout`, with its children as they are now.
final class TrackedContainer {
  private static let mostRepresentatives: Int = 64

  let box: LayoutBox
  /// From the root down to the container itself.
  let ancestors: [PlacedView]
  private let view: PlacedView
  private var children: [Digest: (box: LayoutBox, view: PlacedView)] = [:]
  /// A few children that give the container all the answers that all of them do.
  private lazy var representatives: [LayoutBox]? = findRepresentatives()

  init(_ box: LayoutBox, ancestors: [PlacedView]) {
    self.box = box
    self.ancestors = ancestors
    view = ancestors[ancestors.count - 1]
    for (inner, child) in zip(box.children, view.children) { children[child.node.id] = (inner, child) }
  }

  /// Places a child that is new, or has been built anew. `nil` if that could move anything else.
  func update(_ subview: Subview) -> (old: PlacedView?, new: PlacedView)? {
    let child = LayoutBox(subview, budget: box.budget)
    let old = children[subview.node.id]
    let new: PlacedView
    if let old {
      guard child.answers(like: old.box) else { return nil }
      new = PlacedView(child, at: old.view.origin, proposal: old.view.proposal, surroundings: old.view.surroundings)
    } else {
      guard child.priority == 0, let few = representatives,
        case let trial = LayoutBox(like: box, children: few + [child]),
        trial.answers(like: box),
        let placement = box.node.behavior.placements(of: trial, size: box.size(in: view.proposal), in: view.proposal)
          .last
      else { return nil }
      new = PlacedView(
        child, at: view.origin + placement.origin, proposal: placement.proposal,
        surroundings: view.children[0].surroundings)
    }
    children[subview.node.id] = (child, new)
    return (old?.view, new)
  }

  /// Where children overlap, each answer is an extreme of theirs, so a child that changes none can be left out.
  private func findRepresentatives() -> [LayoutBox]? {
    guard box.node.behavior.overlapsChildren, box.children.count >= 2, box.children.allSatisfy({ $0.priority == 0 })
    else { return nil }
    // Children are lined up as they answer to the container's own size.
    _ = box.size(in: Proposal(box.size(in: view.proposal)))
    var few = LayoutBox(like: box, children: Array(box.children.prefix(2)))
    var rest = box.children.dropFirst(2)
    while !few.answers(like: box) {
      rest = rest.drop { LayoutBox(like: box, children: few.children + [$0]).answers(like: few) }
      guard few.children.count < Self.mostRepresentatives, let next = rest.popFirst() else { return nil }
      few = LayoutBox(like: box, children: few.children + [next])
    }
    return few.children
  }
}
