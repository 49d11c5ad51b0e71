import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// Adds what is in flight to a layout, top-down, and evaluates what reads the clock or geometry.
package final class Resolver {
  /// What the walk carries down the tree.
  struct Context {
    var surroundings: ResolvedView.Surroundings
    /// The target origin of the enclosing geometry group.
    var groupOrigin: LayoutRects = .zero
    var matchOffsets: [Digest: LayoutRects] = [:]
    /// Whether all that is around paints in place, so that what lies off the canvas cannot show.
    var mayCull: Bool = false
    var space: AnchorSpace?
    /// The top left of the nearest container that the scene names, or else of the canvas.
    var containerOrigin: Point = .zero
    /// Resolves the view that the enclosing transition's modifiers are around.
    var placeholder: ((Point, Context) throws -> ResolvedView)?
  }

  let sceneContext: SceneContext
  let schedule: Schedule
  let evaluation: Evaluation
  let animations: ActiveAnimations
  let culling: CullingCache?
  let playsTransitions: Bool
  /// For a frame that is only drawn. The children of a long list are handed to it one by one and then let go, so each is
  /// painted while it is still in the processor's cache.
  package var paintEarly: ((ResolvedView) throws -> RenderNode)?

  /// Set while the way to a tagged view is resolved, and nothing else.
  var route: AnchorRoute?
  /// The nodes whose anchors are being looked for.
  var readers: Set<Digest> = []
  /// Set if the scene reads anchors.
  private var root: PlacedView?
  private(set) lazy var tagIndex: TagIndex? = root.map {
    TagIndex(of: $0, animations: animations) { [evaluation] in evaluation.time }
  }

  /// With `culling`, it leaves out views that cannot change a pixel. Without `playsTransitions`, all are at rest.
  package init(
    _ sceneContext: SceneContext, _ evaluation: Evaluation, animations: ActiveAnimations, culling: CullingCache? = nil,
    playsTransitions: Bool = true
  ) {
    self.sceneContext = sceneContext
    schedule = sceneContext.scene.schedule
    self.evaluation = evaluation
    self.animations = animations
    self.culling = culling
    self.playsTransitions = playsTransitions
  }

  package func frame(of layout: PlacedView) throws -> ResolvedFrame {
    root = sceneContext.scene.tags == nil ? nil : layout
    let surroundings = ResolvedView.Surroundings(viewport: Rect(origin: .zero, size: sceneContext.canvas.size))
    let resolved = try resolve(layout, Context(surroundings: surroundings, mayCull: culling != nil))
    return ResolvedFrame(root: resolved, sceneContext: sceneContext, evaluation: evaluation, animations: animations)
  }

  func motion(of view: PlacedView) -> ViewMotion? { animations.views.isEmpty ? nil : animations.views[view.node.id] }

  func shownRects(of view: PlacedView, _ motion: ViewMotion?, _ context: Context) -> LayoutRects {
    var rects = view.rects + context.surroundings.shift
    if let motion { rects += LayoutRects(vector: motion.rects.value(at: evaluation.time)) }
    if !context.matchOffsets.isEmpty { rects += context.matchOffsets[view.node.id] ?? .zero }
    return rects
  }

  func resolve(_ view: PlacedView, _ context: Context) throws -> ResolvedView {
    let use = view.use
    let motion = motion(of: view)
    let rects = shownRects(of: view, motion, context)
    guard rects.isFinite || use.template == nil else { throw overflow(of: "size or place", in: view) }
    if use.template == nil, use.behavior is Placeholder, let content = context.placeholder {
      return try content(rects.drawn.origin, context)
    }
    guard let arguments = try arguments(of: view, motion, rects: rects, context) else {
      return ResolvedView(absent: view, rects: rects, surroundings: context.surroundings)
    }
    let transform =
      motion?.match?.transform(at: evaluation.time, about: rects.drawn.center)
      ?? use.behavior.transform(arguments, in: rects.drawn)
    if route == nil, use.behavior.readsWholePicture(arguments), let template = use.template {
      try requireWholeLayer(rects.drawn, by: template, context)
    }
    var children = Children()
    if let route, route.steps.last?.id == view.node.id, let space = context.space {
      route.arrive(
        at: view, in: rects.drawn, arguments, fading: motion?.crossFade.map(fadingContent), toCanvas: space.toCanvas)
    } else if !view.children.isEmpty || motion?.removedViews.isEmpty == false {
      var inner = context
      enter(view, motion, rects: rects, arguments: arguments, &inner)
      if transform != .identity { inner.surroundings.toCanvas = transform.then(context.surroundings.toCanvas) }
      if root != nil {
        let map =
          use.behavior.perspective(arguments, in: rects.drawn)?.then(Homography(transform)) ?? Homography(transform)
        let isUnaimed = if case .camera = use.role { readers.contains(view.node.id) } else { false }
        inner.space = AnchorSpace(of: view, map: map, origin: rects.drawn.origin, isUnaimed: isUnaimed, inner)
      }
      if use.isModifier, view.children.count == 1 {
        children.views = [try resolve(view.children[0], inner)]
      } else {
        children = try resolveChildren(of: view, motion, origin: rects.drawn.origin, inner)
      }
    }
    return ResolvedView(
      view, rects: rects, arguments: arguments, surroundings: context.surroundings, transform: transform,
      opacity: use.behavior.opacity(arguments), children: children, crossFade: motion?.crossFade.map(fadingContent))
  }

  private func fadingContent(_ fade: CrossFade) -> ResolvedView.FadingContent {
    let weighted = fade.leaving.map { (view: $0.view, weight: $0.weight.value(at: evaluation.time).first ?? 0) }
    return ResolvedView.FadingContent(
      leaving: weighted.filter { $0.weight != 0 }, anchor: fade.anchor, successor: fade.successor)
  }

  @inline(never) func overflow(of what: String, in view: PlacedView) -> Diagnostic {
    Diagnostic(
      rule: "not-finite", "this view's \(what) is too large to work out",
      hint: "look for huge numbers here and in the modifiers around it", at: view.use.template?.written.span)
  }

  /// Changes a node's context into that of its children.
  private func enter(
    _ view: PlacedView, _ motion: ViewMotion?, rects: LayoutRects, arguments: Arguments, _ context: inout Context
  ) {
    let use = view.use
    if !use.onlyPlaces, route == nil {
      let scope = if case .blending = use.role { blending(use.scope, motion) } else { use.scope }
      use.behavior.passDown(arguments, in: scope, evaluation, into: &context.surroundings.inherited)
    }
    context.mayCull = context.mayCull && use.behavior.paintsInPlace(use.arguments)
    if use.isGeometryGroup {
      context.surroundings.shift = (rects - view.rects).origin
      context.groupOrigin = view.rects.origin
    }
    if case .viewport = use.role {
      context.surroundings.viewport = context.surroundings.toCanvas.bounds(of: rects.exact)
    }
    if use.shiftsLate, case let shift = use.behavior.shift(arguments), shift != .zero {
      context.surroundings.shift += LayoutRects(shift: shift)
      if use.template?.arguments.contains(where: { $0.dependencies.intersection([.geometry, .anchors]) == .geometry })
        == true
      {
        context.surroundings.ownShift += shift
      }
    }
  }
}
