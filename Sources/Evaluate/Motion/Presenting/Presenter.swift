import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// Adds what is in flight to a layout, top-down, and lowers it to the render tree.
final class Presenter: Presenting {
  /// What the walk carries down the tree.
  struct Context {
    /// Late shifts and the motion of geometry groups, which move all that is inside.
    var shift: LayoutRects = .zero
    /// The target origin of the enclosing geometry group.
    var groupOrigin: LayoutRects = .zero
    var transform: Affine = .identity
    var viewport: Rect
    var inherited: Inherited = Inherited()
    /// `geometry` leaves out a view's own effects: the transform around the view, and the shifts that read `geometry`.
    var viewTransform: Affine = .identity
    var ownShift: Point = .zero
    var matchOffsets: [Digest: LayoutRects] = [:]
    /// Whether all that is around paints in place, so that what lies off the canvas cannot show.
    var mayCull: Bool = false
    /// Draws the view that the enclosing transition's modifiers are around.
    var placeholder: ((Point, Context) throws -> RenderNode)?
  }

  let sceneContext: SceneContext
  let evaluation: Evaluation
  let animations: ActiveAnimations
  var inspector: Inspector?
  var marksViews: Bool = false
  /// Filled in if views are marked, with those too that an opacity of 0 then drops.
  var drawnLeaves: [Digest: RenderNode] = [:]
  var decodesClips: Bool = false
  /// Set if nothing but the pixels matters.
  var culling: CullingCache?
  /// Filled in if they are set.
  var snapshot: GeometrySnapshot?
  var activeAudio: ActiveAudio?
  /// Below 1 inside a slide that is being replaced.
  var loudness: Double = 1
  /// The context of the node that is being drawn.
  var drawing: Context

  init(animations: ActiveAnimations, sceneContext: SceneContext, evaluation: Evaluation) {
    self.animations = animations
    self.sceneContext = sceneContext
    self.evaluation = evaluation
    drawing = Context(viewport: Rect(origin: .zero, size: sceneContext.canvas.size))
  }

  var transform: Affine { drawing.transform }

  /// In points.
  func present(root: PlacedView) throws -> RenderNode {
    drawing.mayCull = culling != nil
    return try present(root, drawing)
  }

  func motion(of view: PlacedView) -> ViewMotion? { animations.views.isEmpty ? nil : animations.views[view.node.id] }

  func shownRects(of view: PlacedView, _ motion: ViewMotion?, _ context: Context) -> LayoutRects {
    var rects = view.rects + context.shift
    if let motion { rects += LayoutRects(vector: motion.rects.value(at: evaluation.time)) }
    if !context.matchOffsets.isEmpty { rects += context.matchOffsets[view.node.id] ?? .zero }
    return rects
  }

  func present(_ view: PlacedView, _ context: Context) throws -> RenderNode {
    let use = view.node.use
    let motion = motion(of: view)
    let rects = shownRects(of: view, motion, context)
    guard rects.isFinite || use.template == nil else { throw overflow(of: "size or place", in: view) }
    if use.template == nil, use.behavior is Placeholder, let content = context.placeholder {
      return try content(rects.drawn.origin, context)
    }
    if snapshot != nil, case .matched = use.role {
      snapshot?.matchedRects[view.node.id] = MatchedRect(
        rect: rects.exact, carried: context.shift.exact.origin, transform: context.transform)
    }
    let outerLoudness = loudness
    defer { loudness = outerLoudness }
    try noteAudio(of: view)
    let arguments = try arguments(of: view, motion, rect: rects.exact, context)
    let shown = ShownView(view, rect: rects.drawn, arguments: arguments, inherited: context.inherited, presenter: self)
    let transform =
      motion?.match?.transform(at: evaluation.time, about: rects.drawn.center)
      ?? use.behavior.transform(arguments, in: rects.drawn)
    let opacity = use.behavior.opacity(arguments)
    inspector?.open(view, frame: rects.exact, opacity: opacity)
    defer { inspector?.close() }

    if use.behavior.readsWholePicture(arguments), let template = use.template {
      try requireWholeLayer(rects.drawn, by: template, context)
    }
    var children: [RenderNode] = []
    if !view.children.isEmpty || motion?.removedViews.isEmpty == false {
      var inner = innerContext(of: shown, rects: rects, context)
      if transform != .identity { inner.transform = transform.then(context.transform) }
      children = try presentChildren(of: view, removedViews: motion?.removedViews ?? [], inner)
    } else {
      drawing = context
    }
    do {
      let drawn =
        try motion?.crossFade.map { try draw($0, into: shown) } ?? use.behavior.draw(shown, children: children)
      let node = drawn.transformed(by: transform).faded(to: opacity)
      guard marksViews, !node.isEmpty, let template = use.template else { return node }
      if view.children.isEmpty { drawnLeaves[view.node.id] = node }
      return .marked(
        ViewMark(
          id: view.node.id, name: template.entry.declaration.name, span: template.span.authored,
          written: template.written,
          frame: rects.drawn),
        node)
    } catch let fault as Diagnostic {
      throw use.template.map { fault.located(at: $0.written.span) } ?? fault
    }
  }

  private func arguments(of view: PlacedView, _ motion: ViewMotion?, rect: Rect, _ context: Context) throws -> Arguments
  {
    let use = view.node.use
    var arguments = use.arguments
    if let template = use.template, !use.lateArguments.isEmpty {
      evaluation.geometry = Geometry(
        size: rect.size, frame: context.viewTransform.bounds(of: rect.offset(by: -context.ownShift)),
        viewport: context.viewport)
      snapshot?.geometries[view.node.id] = evaluation.geometry
      for place in use.lateArguments {
        arguments.values[place] = try sceneContext.scene.schedule.blendedValue(
          of: template.arguments[place], in: use.scope, evaluation)
      }
    }
    for (place, residual) in motion?.arguments ?? [:] {
      arguments.values[place] = arguments.values[place].shifted(by: residual.value(at: evaluation.time))
      guard arguments.values[place].isFinite else { throw overflow(of: "animation", in: view) }
    }
    return arguments
  }

  @inline(never) private func overflow(of what: String, in view: PlacedView) -> Diagnostic {
    Diagnostic(
      rule: "not-finite", "this view's \(what) is too large to work out",
      hint: "look for huge numbers here and in the modifiers around it", at: view.node.use.template?.written.span)
  }

  private func innerContext(of shown: ShownView, rects: LayoutRects, _ context: Context) -> Context {
    let use = shown.placed.node.use
    var inner = context
    use.behavior.passDown(shown, into: &inner.inherited)
    inner.mayCull = context.mayCull && use.behavior.paintsInPlace(use.arguments)
    if use.isGeometryGroup {
      inner.shift = (rects - shown.placed.rects).origin
      inner.groupOrigin = shown.placed.rects.origin
    }
    if case .viewport = use.role { inner.viewport = context.transform.bounds(of: rects.exact) }
    if use.shiftsLate, case let shift = use.behavior.shift(shown.arguments), shift != .zero {
      inner.shift += LayoutRects(shift: shift)
      if use.template?.arguments.contains(where: { $0.dependencies.contains(.geometry) }) == true {
        inner.ownShift += shift
      }
    }
    return inner
  }

  private func presentChildren(of view: PlacedView, removedViews: [RemovedView], _ context: Context) throws
    -> [RenderNode]
  {
    let isModifier = view.node.use.template?.entry.declaration.kind == .modifier
    if isModifier, view.children.count == 1 { return [try self.present(view.children[0], context)] }
    var inner = context
    inner.viewTransform = context.transform
    inner.ownShift = .zero
    if isModifier {
      return try view.children.enumerated().map { try self.present($1, $0 == 0 ? context : inner) }
    }
    var siblings = Sibling.inSourceOrder(
      childrenThatMayShow(of: view, hasRemovedViews: !removedViews.isEmpty, inner),
      removedViews: removedViews.filter { !$0.isGone(at: evaluation.time) })
    if siblings.contains(where: { $0.view.subview.traits.zIndex != 0 }) {
      siblings.sort { $0.view.subview.traits.zIndex < $1.view.subview.traits.zIndex }
    }
    var halves: [PairHalf] = []
    func present(_ child: PlacedView, at place: Int, isLeaving: Bool, _ context: Context) throws -> RenderNode {
      var context = context
      if !child.subview.traits.isPlain, child.subview.traits.values.isRaised {
        context.shift += lift(of: child, in: view, context)
      }
      if !child.subview.traits.isPlain, let offsets = motion(of: child)?.match?.offsets {
        context.matchOffsets.merge(offsets) { $1 }
      }
      halves += pairHalves(of: child, at: place, isLeaving: isLeaving, context)
      return try presentWithTransitions(child, isLeaving: isLeaving, context)
    }
    let nodes = try siblings.enumerated().map { place, sibling in
      guard let removed = sibling.removed else { return try present(sibling.view, at: place, isLeaving: false, inner) }
      var removedContext = inner
      removedContext.shift += inner.groupOrigin - removed.groupOrigin
      removedContext.groupOrigin = removed.groupOrigin
      removedContext.matchOffsets = inner.matchOffsets.merging(removed.matchOffsets) { $1 }
      // Its state is frozen, but its clock runs.
      let current = try TreeBuilder(evaluation).rebuild(removed.view.subview).map(removed.view.replaced) ?? removed.view
      inspector?.removedDepth += 1
      defer { inspector?.removedDepth -= 1 }
      return try present(current, at: place, isLeaving: true, removedContext)
    }
    return try fadingReplacedSlides(among: joining(halves, of: nodes, context), of: siblings, inner)
  }
}
