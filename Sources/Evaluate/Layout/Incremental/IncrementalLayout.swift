import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// A layout that follows events by building and placing only the list entries that they touch.
///
/// That is exact as long as nothing around those entries can tell: each view gives the answers that its old self gave,
/// or joins views that overlap without changing their container's. At any other event it gives up. Use it from one thread.
package final class IncrementalLayout {
  /// What an event does to some children of one container.
  package struct Change {
    /// From the root down to the container. Their own `children` are out of date.
    package let ancestors: [PlacedView]
    package fileprivate(set) var old: [PlacedView] = []
    package fileprivate(set) var new: [PlacedView] = []
  }

  private var lists: [EventWatch.List]
  private var containers: [Digest: TrackedContainer] = [:]
  /// By event, the entries that it changes.
  private var due: [Int: [(list: Int, place: Int)]] = [:]
  /// The first event that changes anything else.
  private let lastEvent: Int
  private let sceneContext: SceneContext

  /// `nil` if the scene has no long list now, or if the clock has a part in its layout.
  package init?(of sceneContext: SceneContext, afterEventCount count: Int, _ evaluation: Evaluation) throws {
    let watch = EventWatch()
    let builder = TreeBuilder(evaluation)
    builder.watch = watch
    let root = try builder.root(of: sceneContext, afterEventCount: count)
    guard !watch.lists.isEmpty, !builder.hasReadClock, !builder.hasEmptyReader else { return nil }
    lists = watch.lists
    lastEvent = watch.nextEvent
    self.sceneContext = sceneContext
    for (number, list) in lists.enumerated() {
      for (place, entry) in list.entries { due[entry.nextEvent, default: []].append((number, place)) }
    }
    let wanted = Set(lists.map(\.container))
    var ancestors: [PlacedView] = []
    func find(_ box: LayoutBox, _ view: PlacedView) {
      ancestors.append(view)
      if wanted.contains(view.node.id) { containers[view.node.id] = TrackedContainer(box, ancestors: ancestors) }
      for (inner, child) in zip(box.children, view.children) { find(inner, child) }
      ancestors.removeLast()
    }
    let box = LayoutBox(root, budget: LayoutBudget())
    find(box, try PlacedView(root: box, on: sceneContext.canvas))
  }

  /// Follows the next event. After `nil`, which means that the event reaches further, it cannot be used again.
  package func changes(byEvent index: Int, _ evaluation: Evaluation) throws -> [Change]? {
    guard index < lastEvent, !sceneContext.scene.schedule.events[index].setsState else { return nil }
    let arrivals = lists.indices.flatMap { number in
      lists[number].index.arrivals(fromEvent: index).prefix { $0.event == index }.map {
        (list: number, place: $0.place)
      }
    }
    var changes: [Digest: Change] = [:]
    for (number, place) in ((due.removeValue(forKey: index) ?? []) + arrivals).sorted(by: <) {
      let id = lists[number].container
      let builder = TreeBuilder(evaluation)
      let watch = EventWatch()
      builder.watch = watch
      let (views, nextEvent) = try watch.entry { try lists[number].build(builder, place, index + 1) }
      sceneContext.viewsBuilt.add(builder.visitCount, ordering: .relaxed)
      let oldIDs = lists[number].entries[place]?.ids ?? []
      guard !builder.hasReadClock, let container = containers[id], oldIDs.isEmpty || oldIDs == views.map(\.node.id)
      else { return nil }
      for view in views {
        guard let (old, new) = container.update(view) else { return nil }
        if let old { changes[id, default: Change(ancestors: container.ancestors)].old.append(old) }
        changes[id, default: Change(ancestors: container.ancestors)].new.append(new)
      }
      try container.box.budget.check()
      lists[number].entries[place] = (views.map(\.node.id), nextEvent)
      if nextEvent < .max { due[nextEvent, default: []].append((number, place)) }
    }
    return changes.values.filter { !$0.ancestors.contains(where: \.subview.traits.isHidden) }
  }
}

extension PlacedView {
  /// The root of a scene, centred on its canvas.
  package convenience init(root: Subview, on canvas: Canvas) throws {
    try self.init(root: LayoutBox(root, budget: LayoutBudget()), on: canvas)
  }

  fileprivate convenience init(root: LayoutBox, on canvas: Canvas) throws {
    try self.init(
      root, in: Rect(origin: .zero, size: canvas.size), surroundings: Surroundings(scale: canvas.scale, isSteady: true))
  }
}
