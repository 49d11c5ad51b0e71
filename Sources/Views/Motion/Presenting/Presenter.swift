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
    var shift: Frames = .zero
    /// The target origin of the enclosing geometry group.
    var groupOrigin: Frames = .zero
    var transform: Affine = .identity
    var viewport: Rect
    var inherited: Inherited = Inherited()
    /// `geometry` leaves out a view's own effects: the transform around the view, and the shifts that read `geometry`.
    var viewTransform: Affine = .identity
    var ownShift: Point = .zero
    var detours: [Digest: Frames] = [:]
    /// Draws the view that the enclosing transition's modifiers are around.
    var placeholder: ((Point, Context) throws -> RenderNode)?
  }

  let setting: Setting
  let evaluation: Evaluation
  let plan: Plan
  var inspector: Inspector?
  var marksViews: Bool = false
  /// Filled in if views are marked, with those too that an opacity of 0 then drops.
  var drawnLeaves: [Digest: RenderNode] = [:]
  var decodesClips: Bool = false
  /// Filled in if they are set.
  var survey: Survey?
  var programme: Programme?
  /// Below 1 inside a slide that is being replaced.
  var loudness: Double = 1
  /// The context of the node that is being drawn.
  var drawing: Context

  init(plan: Plan, setting: Setting, evaluation: Evaluation) {
    (self.plan, self.setting, self.evaluation) = (plan, setting, evaluation)
    drawing = Context(viewport: Rect(origin: .zero, size: setting.canvas.size))
  }

  var transform: Affine { drawing.transform }

  /// In points.
  func present(root: PlacedView) throws -> RenderNode { try present(root, drawing) }

  func motion(of view: PlacedView) -> ViewMotion? { plan.views.isEmpty ? nil : plan.views[view.node.id] }

  func shownFrames(of view: PlacedView, _ motion: ViewMotion?, _ context: Context) -> Frames {
    var frames = view.frames + context.shift
    if let motion { frames += Frames(vector: motion.frames.value(at: evaluation.time)) }
    if !context.detours.isEmpty { frames += context.detours[view.node.id] ?? .zero }
    return frames
  }

  func present(_ view: PlacedView, _ context: Context) throws -> RenderNode {
    let (use, motion) = (view.node.use, motion(of: view))
    let frames = shownFrames(of: view, motion, context)
    guard frames.isFinite || use.template == nil else { throw overflow(of: "size or place", in: view) }
    if use.template == nil, use.behavior is Placeholder, let content = context.placeholder {
      return try content(frames.drawn.origin, context)
    }
    if survey != nil, case .matched = use.role {
      survey?.sightings[view.node.id] = Sighting(rect: frames.exact, carried: context.shift.exact.origin)
    }
    let outerLoudness = loudness
    defer { loudness = outerLoudness }
    try noteAudio(of: view)
    let arguments = try arguments(of: view, motion, rect: frames.exact, context)
    let shown = ShownView(view, rect: frames.drawn, arguments: arguments, inherited: context.inherited, presenter: self)
    let (transform, opacity) = (use.behavior.transform(arguments, in: frames.drawn), use.behavior.opacity(arguments))
    inspector?.open(view, frame: frames.exact, opacity: opacity)
    defer { inspector?.close() }

    if use.behavior.readsWholePicture(arguments), let template = use.template {
      warnIfCut(frames.drawn, by: template, context)
    }
    var children: [RenderNode] = []
    if !view.children.isEmpty || motion?.ghosts.isEmpty == false {
      var inner = innerContext(of: shown, frames: frames, context)
      if transform != .identity { inner.transform = transform.then(context.transform) }
      children = try presentChildren(of: view, ghosts: motion?.ghosts ?? [], inner)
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
          frame: frames.drawn),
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
      survey?.geometries[view.node.id] = evaluation.geometry
      for place in use.lateArguments {
        arguments.values[place] = try setting.scene.schedule.blendedValue(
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

  private func innerContext(of shown: ShownView, frames: Frames, _ context: Context) -> Context {
    let use = shown.placed.node.use
    var inner = context
    use.behavior.passDown(shown, into: &inner.inherited)
    if use.isGeometryGroup {
      (inner.shift, inner.groupOrigin) = ((frames - shown.placed.frames).origin, shown.placed.frames.origin)
    }
    if case .viewport = use.role { inner.viewport = context.transform.bounds(of: frames.exact) }
    if use.shiftsLate, case let shift = use.behavior.shift(shown.arguments), shift != .zero {
      inner.shift += Frames(shift: shift)
      if use.template?.arguments.contains(where: { $0.dependencies.contains(.geometry) }) == true {
        inner.ownShift += shift
      }
    }
    return inner
  }

  private func presentChildren(of view: PlacedView, ghosts: [Ghost], _ context: Context) throws -> [RenderNode] {
    let isModifier = view.node.use.template?.entry.declaration.kind == .modifier
    if isModifier, view.children.count == 1 { return [try self.present(view.children[0], context)] }
    var inner = context
    (inner.viewTransform, inner.ownShift) = (context.transform, .zero)
    if isModifier {
      return try view.children.enumerated().map { try self.present($1, $0 == 0 ? context : inner) }
    }
    var siblings = Sibling.inSourceOrder(
      view.children.filter { !$0.subview.traits.isHidden }, ghosts: ghosts.filter { !$0.isGone(at: evaluation.time) })
    if siblings.contains(where: { $0.view.subview.traits.zIndex != 0 }) {
      siblings.sort { $0.view.subview.traits.zIndex < $1.view.subview.traits.zIndex }
    }
    var halves: [PairHalf] = []
    func present(_ child: PlacedView, at place: Int, isLeaving: Bool, _ context: Context) throws -> RenderNode {
      var context = context
      if !child.subview.traits.isPlain, child.subview.traits.values.isRaised {
        context.shift += lift(of: child, in: view, context)
      }
      halves += pairHalves(of: child, at: place, isLeaving: isLeaving, context)
      return try presentWithTransitions(child, isLeaving: isLeaving, context)
    }
    let nodes = try siblings.enumerated().map { place, sibling in
      guard let ghost = sibling.ghost else { return try present(sibling.view, at: place, isLeaving: false, inner) }
      var haunted = inner
      haunted.shift += inner.groupOrigin - ghost.groupOrigin
      (haunted.groupOrigin, haunted.detours) = (ghost.groupOrigin, inner.detours.merging(ghost.detours) { $1 })
      // Its state is frozen, but its clock runs.
      let current = try TreeBuilder(evaluation).rebuild(ghost.view.subview).map(ghost.view.replaced) ?? ghost.view
      inspector?.ghostDepth += 1
      defer { inspector?.ghostDepth -= 1 }
      return try present(current, at: place, isLeaving: true, haunted)
    }
    return try fadingReplacedSlides(among: joining(halves, of: nodes, context), of: siblings, inner)
  }
}
