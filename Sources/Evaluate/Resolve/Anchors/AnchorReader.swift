import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree

/// Finds tagged views for one view. It resolves only the way to each, from the nearest ancestor that the two share, so a
/// cycle is found only where one place really depends on itself.
struct AnchorReader: AnchorSource {
  let resolver: Resolver
  let view: PlacedView
  let ownRect: Rect
  let space: AnchorSpace
  let context: Resolver.Context

  var origin: Point { view.use.behavior.hasOwnCoordinates ? ownRect.origin : context.containerOrigin }

  var rects: (own: Rect, wrapped: Rect) {
    guard let child = view.children.first else { return (ownRect, ownRect) }
    var inner = context
    inner.surroundings.shift = LayoutRects(shift: ownRect.origin - view.rects.drawn.origin)
    return (ownRect, resolver.shownRects(of: child, resolver.motion(of: child), inner).drawn)
  }

  func anchor(tagged name: String, atRest: Bool) throws -> Anchor? {
    guard let candidates = resolver.tagIndex?.entries[name] else {
      try resolver.sceneContext.scene.tags?.require(name)
      return nil
    }
    guard let entry = try choose(among: candidates, tagged: name), let (shared, place) = sharedAncestor(with: entry),
      let location = try locate(entry.steps[place...], part: entry.part, from: shared, atRest: atRest),
      let fromCanvas = space.toCanvas.inverse
    else { return nil }
    let map = location.toCanvas == space.toCanvas ? Homography(.identity) : location.toCanvas.then(fromCanvas)
    let own = location.rect
    let rect = Rect(enclosing: own.corners.map(map.apply))
    guard (rect.minX + rect.minY + rect.width + rect.height).isFinite else { return nil }
    let radius = min(entry.cornerRadius, own.width / 2, own.height / 2)
    let scale = abs(map.derivative(at: own.center).determinant).squareRoot()
    return Anchor(rect: rect, cornerRadius: radius * scale, presence: location.presence)
  }

  /// The reader's own slide comes first, it cannot see into the other slides of its sequence, and a view that is leaving
  /// yields to one that is not.
  private func choose(among all: [TagIndex.Entry], tagged name: String) throws -> TagIndex.Entry? {
    var candidates = all.filter { entry in
      sharedAncestor(with: entry).map { !entry.steps[$0.place + 1].isSlide } ?? false
    }
    guard candidates.count > 1 else { return candidates.first }
    for boundary in space.ancestry where boundary.isBoundary {
      let inside = candidates.filter { $0.steps.contains { $0.id == boundary.view.node.id } }
      guard !inside.isEmpty else { continue }
      candidates = inside
      break
    }
    let staying = candidates.filter { entry in
      !entry.steps[((sharedAncestor(with: entry)?.place ?? 0) + 1)...].contains { $0.isRemoved || $0.isReplaced }
    }
    guard staying.count > 1 else { return staying.first ?? candidates.last }
    let lines = staying.compactMap(\.span?.line).withoutRepeats.prefix(3).map(String.init)
    throw Diagnostic(
      rule: "ambiguous-tag", "\(staying.count) views have the tag `\(name.prefix(40))`",
      hint:
        "see line\(lines.count > 1 ? "s" : "") \(lines.joined(separator: ", ")); give each its own, such as `tag: row${index}`"
    )
  }

  /// With its place among the entry's steps, which is never the last.
  private func sharedAncestor(with entry: TagIndex.Entry) -> (space: AnchorSpace, place: Int)? {
    for ancestor in space.ancestry {
      let id = ancestor.view.node.id
      if let place = entry.steps.dropLast().lastIndex(where: { $0.id == id }) { return (ancestor, place) }
    }
    return nil
  }

  private func locate(_ steps: ArraySlice<TagIndex.Step>, part: String?, from shared: AnchorSpace, atRest: Bool) throws
    -> AnchorSpace.Location?
  {
    if space.ancestry.prefix(while: { $0 !== shared }).contains(where: \.isUnaimed) { throw Diagnostic.circularAnchor }
    let key = AnchorSpace.Key(target: steps[steps.endIndex - 1].id, part: part, atRest: atRest)
    // A camera sees its content as it is before the camera moves it.
    let isShared = if case .camera = view.use.role { false } else { true }
    if isShared, let known = shared.locations[key] { return known }
    let location = try resolver.follow(AnchorRoute(steps, part: part, atRest: atRest), from: shared)
    if isShared { shared.locations[key] = .some(location) }
    return location
  }
}

extension Diagnostic {
  static var circularAnchor: Diagnostic {
    Diagnostic(
      rule: "circular-anchor", "this reads a view whose place depends on it",
      hint: "of two views, only one can follow the other; a view's own size is `size`")
  }
}
