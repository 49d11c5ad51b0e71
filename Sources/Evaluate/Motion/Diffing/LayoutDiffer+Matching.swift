import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookResolve

/// The `matchedGeometry` views that one event removes and inserts.
struct Matching {
  fileprivate struct Departure {
    let view: PlacedView
    /// `nil` where `removed` is a slide, which stays until the next has replaced it.
    let parent: Digest?
    /// The outermost view that leaves with it.
    let removed: PlacedView
  }

  fileprivate struct Arrival {
    let key: Digest
    let view: PlacedView
    let isRevived: Bool
    let animation: Animation
    /// Whether a view that cannot be laid out in its partner's size is scaled to it.
    let scales: Bool
  }

  fileprivate var departures: [Digest: Departure] = [:]
  /// Outer ones first.
  fileprivate var arrivals: [Arrival] = []

  mutating func noteRemoved(_ root: PlacedView, from parent: Digest?, matchesTags: Bool = false) {
    root.walk { view in
      guard let key = view.matchKey(matchesTags: matchesTags) else { return }
      departures[key] = Departure(view: view.body, parent: parent, removed: root)
    }
  }

  mutating func noteSlideChange(from old: PlacedView, to new: PlacedView) {
    guard let animation = old.subview.traits.values.slide?.handover else { return }
    let matchesTags = new.subview.traits.values.slide?.template.transition.matchesTags == true
    noteRemoved(old, from: nil, matchesTags: matchesTags)
    noteInserted(new, isRevived: false, with: animation, matchesTags: matchesTags)
  }

  mutating func noteInserted(_ root: PlacedView, isRevived: Bool, with animation: Animation, matchesTags: Bool = false)
  {
    root.walk { view in
      guard let key = view.matchKey(matchesTags: matchesTags) else { return }
      arrivals.append(
        Arrival(key: key, view: view.body, isRevived: isRevived, animation: animation, scales: matchesTags))
    }
  }
}

extension LayoutDiffer {
  /// Starts each newcomer at its partner's rectangle, and sends the partner to the newcomer's.
  func animateMatches(in after: PlacedView) throws {
    guard let before, matching.arrivals.contains(where: { matching.departures[$0.key] != nil }) else { return }
    let old = try matchedViews(in: before.root, of: before.animations)
    let new = try matchedViews(in: after, of: animations)
    var later: [[Digest: ResolvedView]]?
    func staySteady(_ views: [Digest: ResolvedView]) throws -> Bool {
      let length = min(matching.arrivals.map { $0.animation.duration() }.max() ?? 0, 10)
      later = try later ?? [0.2, 0.9].map { try matchedViews(in: after, of: animations, after: $0 * length) }
      return (later ?? []).joined().allSatisfy { id, view in
        views[id].map { $0.surroundings.toCanvas == view.surroundings.toCanvas } ?? true
      }
    }
    var jumps: [Digest: (jump: LayoutRects, animation: Animation)] = [:]
    for arrival in matching.arrivals {
      guard let departure = matching.departures[arrival.key], let from = old[departure.view.node.id],
        let to = new[arrival.view.node.id]
      else { continue }
      // Each has its own space. Under a transform that is itself moving, no fixed map leads from one to the other.
      let isMapped =
        try from.surroundings.toCanvas != to.surroundings.toCanvas
        && staySteady([departure.view.node.id: from, arrival.view.node.id: to])
      let inward =
        isMapped ? to.surroundings.toCanvas.inverse.map(from.surroundings.toCanvas.then) ?? .identity : .identity
      let outward = inward.inverse ?? .identity
      let isAlike = arrival.scales && arrival.view.isBuiltLike(departure.view) && arrival.view.rigidContent == nil
      let growth = arrival.scales && !isAlike ? try arrival.view.growth(from: departure.view) : nil
      let shrinking = Affine.scale(x: 1 / (growth?.x ?? 1), y: 1 / (growth?.y ?? 1))
      // A revived view was following its partner already, and carries on from there.
      if !arrival.isRevived {
        var start = from.rects.exact.centred(by: inward).offset(by: -to.carriedBy)
        if growth != nil { start = Rect(center: start.center, size: arrival.view.rects.exact.size) }
        for (id, distance) in try Self.distances(of: arrival.view, whenIn: start, as: isAlike ? departure.view : nil) {
          jumps[id] = (distance, arrival.animation)
        }
        if case let scaled = shrinking.then(inward).warp, scaled != .zero {
          animations.views[arrival.view.node.id, default: ViewMotion()].match = MatchMotion(warpTarget: scaled)
          warp(arrival.view.node.id, to: .zero, with: arrival.animation)
        }
      }
      // Scrolling and geometry groups may have carried the two by different amounts.
      let target = arrival.view.rects.exact
      var goal =
        inward == .identity
        ? target.offset(by: to.carriedBy - from.carriedBy)
        : target.offset(by: to.carriedBy).centred(by: outward).offset(by: -from.carriedBy)
      if growth != nil { goal = Rect(center: goal.center, size: departure.view.rects.exact.size) }
      let offsets = try Self.distances(of: departure.view, whenIn: goal, as: isAlike ? arrival.view : nil)
      guard let end = hold(departure, at: offsets) else { continue }
      for (id, distance) in offsets { jumps[id] = (.zero - distance, arrival.animation) }
      if isAlike { morphLeaves(of: departure.view, into: arrival.view, with: arrival.animation) }
      if case let scaled = (shrinking.inverse ?? .identity).then(outward).warp, scaled != .zero {
        warp(departure.view.node.id, to: scaled, with: arrival.animation, until: end)
      }
    }
    for (id, change) in jumps { move(id, by: change.jump, with: change.animation) }
  }

  /// Code, formulas, charts and maps move part by part. Both slides draw the same change, so their cross-fade does not show.
  private func morphLeaves(of old: PlacedView, into new: PlacedView, with animation: Animation) {
    for (first, second) in zip(old.children, new.children) { morphLeaves(of: first, into: second, with: animation) }
    guard old.appearance is any PartedAppearance, old.use.template?.entry === new.use.template?.entry else { return }
    crossFade(old, to: new, with: animation)
    var fade = animations.views[new.node.id]?.crossFade
    fade?.successor = new
    animations.views[old.node.id, default: ViewMotion()].crossFade = fade
  }

  /// Sets the scale and turn of a matched view in motion toward `target`, which it keeps until `end`.
  func warp(_ id: Digest, to target: SIMD3<Double>, with animation: Animation, until end: Double = -.infinity) {
    var match = animations.views[id]?.match ?? MatchMotion()
    let jump = match.warpTarget - target
    match.warp.add([jump.x, jump.y, jump.z], with: animation, at: time, tolerance: Animation.unitTolerance)
    match.warpTarget = target
    match.end = end
    animations.views[id, default: ViewMotion()].match = match
  }

  /// Keeps the parts of a leaving view at `offsets` from their rectangles. Returns when it is gone, or `nil` if it is.
  private func hold(_ departure: Matching.Departure, at offsets: [Digest: LayoutRects]) -> Double? {
    let id = departure.removed.node.id
    guard let parent = departure.parent else {
      var match = animations.views[id]?.match ?? MatchMotion()
      match.offsets.merge(offsets) { $1 }
      match.end = departure.removed.subview.traits.values.slide?.leaves?.time.value ?? .infinity
      animations.views[id, default: ViewMotion()].match = match
      return match.end
    }
    guard let index = animations.views[parent]?.removedViews.firstIndex(where: { $0.view.node.id == id }) else {
      return nil
    }
    animations.views[parent]?.removedViews[index].matchOffsets.merge(offsets) { $1 }
    return animations.views[parent]?.removedViews[index].end
  }

  /// Returns the matched nodes as they show. Transitions are left out: they play on top of the match.
  private func matchedViews(in root: PlacedView, of animations: ActiveAnimations, after delay: Double = 0) throws
    -> [Digest: ResolvedView]
  {
    let wanted = Set(matching.departures.values.map(\.view.node.id) + matching.arrivals.map(\.view.node.id))
    var views: [Digest: ResolvedView] = [:]
    try resolve(root, with: animations, playsTransitions: false, delay: delay).walk { view in
      if wanted.contains(view.id) { views[view.id] = view }
    }
    return views
  }

  /// How far each node of a view would be from where it is, if the view were laid out in `rect`. With a `partner`,
  /// each goes where its own counterpart would be.
  private static func distances(of view: PlacedView, whenIn rect: Rect, as partner: PlacedView?) throws -> [Digest:
    LayoutRects]
  {
    let shift = LayoutRects(shift: partner.map { rect.center - $0.rects.exact.center } ?? .zero)
    var distances: [Digest: LayoutRects] = [:]
    func record(_ actual: PlacedView, _ fitted: PlacedView, group: LayoutRects) {
      let distance = fitted.rects + shift - actual.rects
      distances[actual.node.id] = distance - group
      let inner = actual.node.use.isGeometryGroup ? distance.origin : group
      for (first, second) in zip(actual.children, fitted.children) { record(first, second, group: inner) }
    }
    record(view, try partner ?? view.fitted(to: rect), group: .zero)
    return distances
  }
}

extension PlacedView {
  fileprivate func matchKey(matchesTags: Bool) -> Digest? {
    switch use.role {
    case .matched(let key): key.hashed(into: Digest())
    case .tag(let name) where matchesTags: Digest().adding("tag").adding(name)
    default: nil
    }
  }

  /// What a match moves. A tag that follows a `position` means the view, and not all the room around it.
  fileprivate var body: PlacedView {
    guard case .tag = use.role else { return self }
    var view = self
    while view.use.isModifier {
      if view.use.behavior.hasOwnCoordinates { return view.children[0] }
      guard view.children[0].rects.exact.size == view.rects.exact.size else { break }
      view = view.children[0]
    }
    return self
  }

  /// Whether the two have the same containers and modifiers, whatever their leaves are.
  fileprivate func isBuiltLike(_ other: PlacedView) -> Bool {
    children.count == other.children.count && (children.isEmpty || use.template?.entry === other.use.template?.entry)
      && zip(children, other.children).allSatisfy { $0.isBuiltLike($1) }
  }

  /// The text or symbol that fills it, which would not stretch with its rectangle.
  fileprivate var rigidContent: (any Appearance)? {
    guard use.isModifier else { return appearance?.stretches == false ? appearance : nil }
    return children[0].rects.exact.size == rects.exact.size ? children[0].rigidContent : nil
  }

  /// How many times as large it is, if both are the same words or both have a fixed size. Other words are not stretched.
  fileprivate func growth(from other: PlacedView) throws -> Point? {
    if let new = rigidContent?.scaleInvariantKey, let old = other.rigidContent?.scaleInvariantKey {
      return new.digest == old.digest ? Point(x: 1, y: 1) * (new.size / old.size) : nil
    }
    let (new, old) = (rects.exact, other.rects.exact)
    guard min(new.width, new.height, old.width, old.height) > 0, new.size != old.size,
      try fitted(to: old).rects.exact.size == new.size, try other.fitted(to: new).rects.exact.size == old.size
    else { return nil }
    return Point(x: new.width / old.width, y: new.height / old.height)
  }
}

extension Affine {
  /// Its scale and turn, as `MatchMotion.warp` has them. A skew is left out.
  fileprivate var warp: SIMD3<Double> {
    // A mirror flips along whichever axis leaves the least to turn.
    let side: Double = a * d < b * c && a < 0 ? -1 : 1
    guard case let across = side * hypot(a, b), across != 0 else { return .zero }
    return SIMD3(across - 1, (a * d - b * c) / across - 1, atan2(side * b, side * a))
  }
}

extension Rect {
  /// Of the same size, around where `map` takes its centre.
  fileprivate func centred(by map: Affine) -> Rect {
    map == .identity ? self : Rect(center: map.bounds(of: self).center, size: size)
  }
}
