import FlipbookCore
import FlipbookLayout

/// The way from the root to each tagged view of a frame, those that are leaving included.
struct TagIndex {
  struct Step {
    let id: Digest
    /// Among its parent's children, or among its removed views.
    let place: Int
    var isRemoved: Bool = false
    /// Whether it is a slide, and whether a later one is replacing it.
    var isSlide: Bool = false
    var isReplaced: Bool = false
  }

  struct Entry {
    /// From the root to the innermost node that stands for the tagged view.
    let steps: [Step]
    let cornerRadius: Double
    let span: SourceSpan?
    /// Set if the tag names only a part of a leaf.
    var part: String?
  }

  private(set) var entries: [String: [Entry]] = [:]
  private let animations: ActiveAnimations
  private let time: () -> Double
  private var steps: [Step] = []

  init(of root: PlacedView, animations: ActiveAnimations, time: @escaping () -> Double) {
    self.animations = animations
    self.time = time
    add(root, as: Step(id: root.node.id, place: 0))
  }

  private mutating func add(_ view: PlacedView, as step: Step) {
    steps.append(step)
    defer { steps.removeLast() }
    if case .tag(let name) = view.use.role { entries[name, default: []].append(entry(for: view)) }
    if view.use.tagsParts { addParts(of: view) }
    for (place, child) in view.children.enumerated() where !child.subview.traits.isHidden {
      let isSlide = !child.subview.traits.isPlain && child.subview.traits.values.slide != nil
      add(
        child,
        as: Step(
          id: child.node.id, place: place, isSlide: isSlide, isReplaced: isSlide && place < view.children.count - 1))
    }
    guard !animations.views.isEmpty, let removed = animations.views[step.id]?.removedViews, !removed.isEmpty else {
      return
    }
    let present = Set(view.children.filter { !$0.subview.traits.isHidden }.map(\.node.id))
    for (place, leaving) in removed.enumerated()
    where !leaving.isGone(at: time()) && !present.contains(leaving.view.node.id) {
      add(leaving.view, as: Step(id: leaving.view.node.id, place: place, isRemoved: true))
    }
  }

  private mutating func addParts(of view: PlacedView) {
    let contents = (animations.views[view.node.id]?.crossFade?.leaving.map(\.view) ?? []) + [view]
    for name in Set(contents.compactMap { $0.appearance as? any PartedAppearance }.flatMap(\.parts.keys)) {
      entries[name, default: []].append(
        Entry(steps: steps, cornerRadius: 0, span: view.use.template?.span.authored, part: name))
    }
  }

  /// It goes on through the modifiers that leave the size alone, so that a tag after an offset or a scale sees those.
  private func entry(for tagged: PlacedView) -> Entry {
    var steps = steps
    var radius: Double?
    var view = tagged
    while view.use.isModifier || (view === tagged && view.children.count == 1) {
      radius = radius ?? view.use.behavior.cornerRadius(view.use.arguments) ?? Self.cornerRadius(beside: view)
      let inner = view.children[0]
      if case .camera = view.use.role { break }
      guard inner.rects.exact.size == view.rects.exact.size || view.use.behavior.hasOwnCoordinates else { break }
      steps.append(Step(id: inner.node.id, place: 0))
      view = inner
    }
    return Entry(
      steps: steps, cornerRadius: radius ?? view.use.behavior.cornerRadius(view.use.arguments) ?? 0,
      span: tagged.use.template?.span.authored)
  }

  /// That of a shape that lies behind or over the view, and is as large.
  private static func cornerRadius(beside modifier: PlacedView) -> Double? {
    guard modifier.children.count == 2, var shape = modifier.children[1].children.first else { return nil }
    while shape.use.isModifier { shape = shape.children[0] }
    guard shape.rects.exact.size == modifier.rects.exact.size else { return nil }
    return shape.use.behavior.cornerRadius(shape.use.arguments)
  }
}
