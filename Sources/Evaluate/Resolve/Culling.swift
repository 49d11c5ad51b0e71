import FlipbookCore
import FlipbookLayout

/// Where the children of a long container can paint, so that a frame costs those that it shows.
final class CullingIndex: Sendable {
  static let leastChildren: Int = 32

  /// `nil` stands for a child that might paint anywhere.
  let bounds: HullTree<Rect?>
  /// For every node in a child, that child's place.
  let owners: [Digest: Int]

  init(of container: PlacedView) {
    var owners: [Digest: Int] = [:]
    let boxes = container.children.enumerated().map { index, child -> Rect? in
      var box: Rect? = child.rects.drawn.inset(by: -1)
      child.walk { view in
        let use = view.use
        let rect = view.rects.drawn
        owners[view.node.id] = index
        let staysPut =
          use.behavior.paintsInPlace(use.arguments) && !use.shiftsLate && view.subview.traits.isPlain
          && use.behavior.transform(use.arguments, in: rect) == .identity
        // Letters reach beyond their line.
        box = staysPut ? box?.union(rect.inset(by: view.children.isEmpty ? -1 - 2 * rect.height : -1)) : nil
      }
      return box
    }
    self.owners = owners
    bounds = HullTree(boxes) { a, b in a.flatMap { b?.union($0) } }
  }
}

/// Keeps the index of each container for as long as its layout serves.
package final class CullingCache: Sendable {
  private let indexes: LRUCache<Digest, (container: PlacedView, index: CullingIndex)> = LRUCache(budget: 256)

  package init() {}

  func index(of container: PlacedView) -> CullingIndex {
    if let known = indexes[container.node.id], known.container === container { return known.index }
    let index = CullingIndex(of: container)
    indexes.keep((container, index), for: container.node.id)
    return index
  }
}

extension Resolver {
  /// The children that are not hidden, less those of a long list that are at rest off the canvas.
  func childrenThatMayShow(of view: PlacedView, hasRemovedViews: Bool, _ context: Context) -> [PlacedView] {
    var all: [PlacedView] { view.children.filter { !$0.subview.traits.isHidden } }
    guard view.children.count >= CullingIndex.leastChildren, context.mayCull, !hasRemovedViews,
      context.matchOffsets.isEmpty,
      let culling, let toView = context.surroundings.toCanvas.inverse
    else { return all }
    let canvas = Rect(origin: .zero, size: sceneContext.canvas.size)
    let window = toView.bounds(of: canvas.inset(by: -64)).offset(by: -context.surroundings.shift.drawn.origin)
    // A list whose two ends are in sight is not worth an index.
    if [view.children.first, view.children.last].allSatisfy({ $0.map { window.encloses($0.rects.drawn) } == true }) {
      return all
    }
    let index = culling.index(of: view)
    let near = index.bounds.indices { $0.map { !$0.intersection(window).isEmpty } ?? true }
    let moving = animations.views.keys.compactMap { index.owners[$0] }
    return (moving.isEmpty ? near : Set(near + moving).sorted()).map { view.children[$0] }.filter {
      !$0.subview.traits.isHidden
    }
  }
}
