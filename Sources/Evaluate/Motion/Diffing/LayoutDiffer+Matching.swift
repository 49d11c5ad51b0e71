import FlipbookAnimation
import FlipbookCore
import FlipbookLayout

/// The `matchedGeometry` views that one event removes and inserts.
struct Matching {
  fileprivate struct Departure {
    let view: PlacedView
    let parent: Digest
    /// The outermost removed view, whose ghost holds it.
    let removed: Digest
  }

  fileprivate struct Arrival {
    let key: Digest
    let view: PlacedView
    let isRevived: Bool
    let animation: Animation
  }

  fileprivate var departures: [Digest: Departure] = [:]
  /// Outer ones first.
  fileprivate var arrivals: [Arrival] = []

  mutating func noteRemoved(_ root: PlacedView, from parent: Digest) {
    root.walk { view in
      guard case .matched(let key) = view.node.use.role else { return }
      departures[key.hashed(into: Digest())] = Departure(view: view, parent: parent, removed: root.node.id)
    }
  }

  mutating func noteInserted(_ root: PlacedView, isRevived: Bool, _ context: LayoutDiffer.Context) {
    root.walk { view in
      guard case .matched(let key) = view.node.use.role else { return }
      arrivals.append(
        Arrival(key: key.hashed(into: Digest()), view: view, isRevived: isRevived, animation: context.animation))
    }
  }
}

extension LayoutDiffer {
  /// The newcomer starts at its partner's rectangle, and the partner's ghost ends at the newcomer's.
  func animateMatches(in after: PlacedView) throws {
    guard matching.arrivals.contains(where: { matching.departures[$0.key] != nil }) else { return }
    let old = try matchedRects(in: before, of: settled)
    let new = try matchedRects(in: after, of: animations)
    var jumps: [Digest: (jump: LayoutRects, animation: Animation)] = [:]
    for arrival in matching.arrivals {
      guard let departure = matching.departures[arrival.key], let from = old[departure.view.node.id],
        let to = new[arrival.view.node.id]
      else { continue }
      // Scrolling and geometry groups may have carried the two by different amounts.
      let drift = to.carried - from.carried
      // A revived view was following its partner already, and carries on from there.
      if !arrival.isRevived {
        for (id, distance) in try Self.distances(of: arrival.view, whenIn: from.rect.offset(by: -to.carried)) {
          jumps[id] = (distance, arrival.animation)
        }
      }
      guard
        let place = animations.views[departure.parent]?.removedViews.firstIndex(where: {
          $0.view.node.id == departure.removed
        })
      else { continue }
      for (id, distance) in try Self.distances(of: departure.view, whenIn: arrival.view.rects.exact.offset(by: drift)) {
        animations.views[departure.parent]?.removedViews[place].matchOffsets[id] = distance
        jumps[id] = (.zero - distance, arrival.animation)
      }
    }
    for (id, change) in jumps { move(id, by: change.jump, with: change.animation) }
  }

  /// Transitions are left out: they play on top of the match.
  private func matchedRects(in root: PlacedView, of animations: ActiveAnimations) throws -> [Digest: MatchedRect] {
    var plain = animations
    for id in animations.views.keys { plain.views[id]?.transition = nil }
    return try snapshot(root, of: plain).matchedRects
  }

  /// How far each node of a view would be from where it is, if the view were laid out in `rect`.
  private static func distances(of view: PlacedView, whenIn rect: Rect) throws -> [Digest: LayoutRects] {
    var distances: [Digest: LayoutRects] = [:]
    func record(_ actual: PlacedView, _ fitted: PlacedView, group: LayoutRects) {
      let distance = fitted.rects - actual.rects
      distances[actual.node.id] = distance - group
      let inner = actual.node.use.isGeometryGroup ? distance.origin : group
      for (first, second) in zip(actual.children, fitted.children) { record(first, second, group: inner) }
    }
    record(view, try view.fitted(to: rect), group: .zero)
    return distances
  }
}
