import FlipbookLayout

/// A child that is there, or one that is leaving.
package struct Sibling {
  package let view: PlacedView
  package var removed: RemovedView?

  /// Merges the two lists. A removed view whose predecessor has been cut away by the clock goes last, and a view that is
  /// there again hides its removed self.
  package static func inSourceOrder(_ views: [PlacedView], removedViews: [RemovedView]) -> [Sibling] {
    guard !removedViews.isEmpty else { return views.map { Sibling(view: $0) } }
    let present = Set(views.map(\.node.id))
    let leaving = removedViews.filter { !present.contains($0.view.node.id) }.map { Sibling(view: $0.view, removed: $0) }
    let followers = Dictionary(grouping: leaving) { $0.removed?.predecessor }
    var merged = followers[nil] ?? []
    for view in views {
      merged.append(Sibling(view: view))
      merged += followers[view.node.id] ?? []
    }
    return merged + leaving.filter { $0.removed?.predecessor.map(present.contains) == false }
  }
}
