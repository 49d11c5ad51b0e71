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
    /// Resolves the view that the enclosing transition's modifiers are around.
    var placeholder: ((Point, Context) throws -> ResolvedView)?
  }

  private static let longList: Int = 16

  let sceneContext: SceneContext
  private let schedule: Schedule
  let evaluation: Evaluation
  let animations: ActiveAnimations
  let culling: CullingCache?
  let playsTransitions: Bool
  /// For a frame that is only drawn. The children of a long list are handed to it one by one and then let go, so each is
  /// painted while it is still in the processor's cache.
  package var paintEarly: ((ResolvedView) throws -> RenderNode)?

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
    let surroundings = ResolvedView.Surroundings(viewport: Rect(origin: .zero, size: sceneContext.canvas.size))
    let root = try resolve(layout, Context(surroundings: surroundings, mayCull: culling != nil))
    return ResolvedFrame(root: root, sceneContext: sceneContext, evaluation: evaluation, animations: animations)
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
    let arguments = try arguments(of: view, motion, rect: rects.exact, context)
    let transform =
      motion?.match?.transform(at: evaluation.time, about: rects.drawn.center)
      ?? use.behavior.transform(arguments, in: rects.drawn)
    if use.behavior.readsWholePicture(arguments), let template = use.template {
      try requireWholeLayer(rects.drawn, by: template, context)
    }
    var children: [ResolvedView] = []
    var painted: [RenderNode] = []
    var blends: ChildBlends?
    if !view.children.isEmpty || motion?.removedViews.isEmpty == false {
      var inner = context
      enter(view, motion, rects: rects, arguments: arguments, &inner)
      if transform != .identity { inner.surroundings.toCanvas = transform.then(context.surroundings.toCanvas) }
      if use.isModifier, view.children.count == 1 {
        children = [try resolve(view.children[0], inner)]
      } else {
        (children, blends) = try resolveChildren(
          of: view, removedViews: motion?.removedViews ?? [], inner, painted: &painted)
      }
    }
    return ResolvedView(
      view, rects: rects, arguments: arguments, surroundings: context.surroundings, transform: transform,
      opacity: use.behavior.opacity(arguments), children: children, paintedChildren: painted,
      crossFade: motion?.crossFade.map(fadingContent),
      blends: blends)
  }

  private func fadingContent(_ fade: CrossFade) -> ResolvedView.FadingContent {
    let weighted = fade.leaving.map { (view: $0.view, weight: $0.weight.value(at: evaluation.time).first ?? 0) }
    return ResolvedView.FadingContent(leaving: weighted.filter { $0.weight != 0 }, anchor: fade.anchor)
  }

  private func arguments(of view: PlacedView, _ motion: ViewMotion?, rect: Rect, _ context: Context) throws -> Arguments
  {
    let use = view.use
    var arguments = use.arguments
    if let template = use.template, !use.lateArguments.isEmpty {
      evaluation.geometry = context.surroundings.geometry(of: rect)
      for index in use.lateArguments {
        arguments.values[index] = try schedule.blendedValue(
          of: template.arguments[index], in: use.scope, evaluation)
      }
    }
    guard let motion else { return arguments }
    for (index, residual) in motion.arguments {
      arguments.values[index] = arguments.values[index].shifted(by: residual.value(at: evaluation.time))
      guard arguments.values[index].isFinite else { throw overflow(of: "animation", in: view) }
    }
    return arguments
  }

  @inline(never) private func overflow(of what: String, in view: PlacedView) -> Diagnostic {
    Diagnostic(
      rule: "not-finite", "this view's \(what) is too large to work out",
      hint: "look for huge numbers here and in the modifiers around it", at: view.use.template?.written.span)
  }

  /// Changes a node's context into that of its children.
  private func enter(
    _ view: PlacedView, _ motion: ViewMotion?, rects: LayoutRects, arguments: Arguments, _ context: inout Context
  ) {
    let use = view.use
    if !use.onlyPlaces {
      var scope = use.scope
      if case .blending = use.role {
        let overrides = (motion?.overrides ?? []).filter { evaluation.time < $0.end }
        scope = scope.blending(overrides: Dictionary(overrides.map { ($0.event, $0.animation) }) { $1 })
      }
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
      if use.template?.arguments.contains(where: { $0.dependencies.contains(.geometry) }) == true {
        context.surroundings.ownShift += shift
      }
    }
  }

  private func resolveChildren(
    of view: PlacedView, removedViews: [RemovedView], _ context: Context, painted: inout [RenderNode]
  ) throws
    -> ([ResolvedView], ChildBlends?)
  {
    var inner = context
    inner.surroundings.viewTransform = context.surroundings.toCanvas
    inner.surroundings.ownShift = .zero
    if view.use.isModifier {
      return (try view.children.enumerated().map { try resolve($1, $0 == 0 ? context : inner) }, nil)
    }
    var siblings = Sibling.inSourceOrder(
      childrenThatMayShow(of: view, hasRemovedViews: !removedViews.isEmpty, inner),
      removedViews: removedViews.filter { !$0.isGone(at: evaluation.time) })
    if siblings.contains(where: { $0.view.subview.traits.zIndex != 0 }) {
      siblings.sort { $0.view.subview.traits.zIndex < $1.view.subview.traits.zIndex }
    }
    var halves: [PairHalf] = []
    func resolveSibling(at index: Int) throws -> ResolvedView {
      let sibling = siblings[index]
      var child = sibling.view
      var own = inner
      if let removed = sibling.removed {
        own.surroundings.shift += inner.groupOrigin - removed.groupOrigin
        own.surroundings.isLeaving = true
        own.groupOrigin = removed.groupOrigin
        own.matchOffsets.merge(removed.matchOffsets) { $1 }
        // Its state is frozen, but its clock runs.
        child = try TreeBuilder(evaluation).rebuild(child.subview).map(child.replaced) ?? child
      }
      let motion = motion(of: child)
      if !child.subview.traits.isPlain {
        if child.subview.traits.values.isRaised { own.surroundings.shift += lift(of: child, in: view, own) }
        if let offsets = motion?.match?.offsets { own.matchOffsets.merge(offsets) { $1 } }
      } else if motion?.transition == nil, motion?.arrival == nil {
        return try resolve(child, own)
      }
      let decorations = decorations(of: child, motion, isLeaving: sibling.removed != nil)
      halves += PairHalf.all(in: decorations, at: index, rect: shownRects(of: child, motion, own).drawn)
      return try resolve(child, motion, within: decorations[...], own)
    }
    var children: [ResolvedView] = []
    if let paintEarly, siblings.count >= Self.longList {
      painted = try siblings.indices.map { try paintEarly(resolveSibling(at: $0)) }
    } else {
      children = try siblings.indices.map(resolveSibling)
    }
    let blends = try ChildBlends(pairs: pairs(of: halves, context), replacements: replacements(among: siblings, inner))
    return (children, blends)
  }
}
