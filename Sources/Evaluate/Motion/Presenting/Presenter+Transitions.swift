import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

// A transition is a list of modifiers that are built around the view anew in each frame, with `progress` bound.
extension Presenter {
  struct Decoration {
    let part: Transition.Part
    let scope: Scope
    let progress: Double
    let isInserting: Bool

    /// `nil` where it would change nothing.
    init?(_ part: Transition.Part, in scope: Scope, progress: Double, isInserting: Bool) {
      guard progress != 0 || part.appliesAtRest else { return nil }
      self.part = part
      self.progress = progress
      self.isInserting = isInserting
      self.scope = part.scope(within: scope, progress: progress, isInserting: isInserting)
    }
  }

  func presentWithTransitions(_ view: PlacedView, isLeaving: Bool, _ context: Context) throws -> RenderNode {
    let motion = motion(of: view)
    guard motion?.transition != nil || motion?.arrival != nil || !view.subview.traits.isPlain else {
      return try present(view, context)
    }
    return try present(view, motion, within: decorations(of: view, motion, isLeaving: isLeaving)[...], context)
  }

  func decorate(
    _ rect: Rect, with modifiers: [ElementTemplate], in scope: Scope, inheriting inherited: Inherited,
    content: @escaping (Point, Inherited) throws -> RenderNode
  ) throws -> RenderNode {
    var inner = drawing
    inner.inherited = inherited
    return try unobserved { try decorate(rect, with: modifiers, in: scope, inner) { try content($0, $1.inherited) } }
  }

  func blendingScope(of view: PlacedView) -> Scope {
    let overrides = (motion(of: view)?.overrides ?? []).filter { evaluation.time < $0.end }
    return view.node.use.scope.blending(overrides: Dictionary(overrides.map { ($0.event, $0.animation) }) { $1 })
  }

  /// Draws something that `inspect` and lint should not take for a view of its own.
  func unobserved(_ draw: () throws -> RenderNode) rethrows -> RenderNode {
    let context = drawing
    let watcher = inspector
    let marked = marksViews
    inspector = nil
    marksViews = false
    defer {
      drawing = context
      inspector = watcher
      marksViews = marked
    }
    return try draw()
  }

  /// Innermost first.
  func decorations(of view: PlacedView, _ motion: ViewMotion?, isLeaving: Bool) -> [Decoration] {
    let time = evaluation.time
    let traits = view.subview.traits.values
    if let plays = traits.plays {
      guard snapshot?.playsSlides != false else { return [] }
      return plays.filter { time >= $0.start - 1e-9 }.compactMap { play in
        let share = play.animation.progress(at: time - play.start)
        return Decoration(
          play.part, in: play.item?.bound(in: view.node.use.scope) ?? view.node.use.scope,
          progress: play.isInserting ? 1 - share : share,
          isInserting: play.isInserting)
      }
    }
    let own = motion?.transition.flatMap { ($0.target == 1) == isLeaving ? $0 : nil }
    let running = [motion?.arrival, own].compactMap { $0 }.filter { $0.end > time + 1e-9 }
    guard running.isEmpty else {
      return running.flatMap { transition in
        transition.parts.compactMap { part, residual in
          Decoration(
            part, in: transition.scope, progress: transition.target + (residual.value(at: time).first ?? 0),
            isInserting: transition.isInserting)
        }
      }
    }
    guard let resting = traits.transition else { return [] }
    return resting.transition.insertion.compactMap { Decoration($0, in: resting.scope, progress: 0, isInserting: true) }
  }

  private func present(
    _ view: PlacedView, _ motion: ViewMotion?, within decorations: ArraySlice<Decoration>, _ context: Context
  )
    throws -> RenderNode
  {
    guard let outermost = decorations.last else { return try present(view, context) }
    let rect = shownRects(of: view, motion, context).drawn
    return try decorate(rect, with: outermost.part.modifiers, in: outermost.scope, context) { shift, decorated in
      var inner = context
      inner.mayCull = false
      inner.shift += LayoutRects(shift: shift)
      inner.ownShift += shift
      inner.transform = decorated.transform
      inner.inherited = decorated.inherited
      return try self.present(view, motion, within: decorations.dropLast(), inner)
    }
  }

  private func decorate(
    _ rect: Rect, with modifiers: [ElementTemplate], in scope: Scope, _ context: Context,
    content: @escaping (_ shift: Point, Context) throws -> RenderNode
  ) throws -> RenderNode {
    let build = BuildContext(sceneContext: sceneContext, scope: scope.decorating)
    let placed = try PlacedView(
      TreeBuilder(evaluation).decoration(modifiers, around: rect.size, in: build), in: rect,
      surroundings: PlacedView.Surroundings(scale: sceneContext.canvas.scale, isSteady: false))
    var inner = context
    inner.shift = .zero
    inner.mayCull = false
    inner.placeholder = { origin, decorated in
      let shift = origin - rect.origin
      return try content(shift.length < 1e-9 ? .zero : shift, decorated)
    }
    return try present(placed, inner)
  }
}
