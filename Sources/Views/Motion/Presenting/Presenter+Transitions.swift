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
      (self.part, self.progress, self.isInserting) = (part, progress, isInserting)
      self.scope = part.scope(within: scope, progress: progress, isInserting: isInserting)
    }
  }

  func presentWithTransitions(_ view: PlacedView, isLeaving: Bool, _ context: Context) throws -> RenderNode {
    let motion = motion(of: view)
    guard motion?.passage != nil || motion?.arrival != nil || !view.subview.traits.isPlain else {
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

  /// Draws something that `inspect` and lint should not take for a view of its own.
  func unobserved(_ draw: () throws -> RenderNode) rethrows -> RenderNode {
    let (context, watcher, marked) = (drawing, inspector, marksViews)
    (inspector, marksViews) = (nil, false)
    defer { (drawing, inspector, marksViews) = (context, watcher, marked) }
    return try draw()
  }

  /// Innermost first.
  func decorations(of view: PlacedView, _ motion: ViewMotion?, isLeaving: Bool) -> [Decoration] {
    let (time, traits) = (evaluation.time, view.subview.traits.values)
    if let plays = traits.plays {
      return plays.filter { time >= $0.start - 1e-9 }.compactMap { play in
        let share = play.animation.progress(at: time - play.start)
        return Decoration(
          play.part, in: view.node.use.scope, progress: play.isInserting ? 1 - share : share,
          isInserting: play.isInserting)
      }
    }
    let own = motion?.passage.flatMap { ($0.target == 1) == isLeaving ? $0 : nil }
    let running = [motion?.arrival, own].compactMap { $0 }.filter { $0.end > time + 1e-9 }
    guard running.isEmpty else {
      return running.flatMap { passage in
        passage.parts.compactMap { part, residual in
          Decoration(
            part, in: passage.scope, progress: passage.target + (residual.value(at: time).first ?? 0),
            isInserting: passage.isInserting)
        }
      }
    }
    guard let resting = traits.passage else { return [] }
    return resting.transition.insertion.compactMap { Decoration($0, in: resting.scope, progress: 0, isInserting: true) }
  }

  private func present(
    _ view: PlacedView, _ motion: ViewMotion?, within decorations: ArraySlice<Decoration>, _ context: Context
  )
    throws -> RenderNode
  {
    guard let outermost = decorations.last else { return try present(view, context) }
    let rect = shownFrames(of: view, motion, context).drawn
    return try decorate(rect, with: outermost.part.modifiers, in: outermost.scope, context) { shift, decorated in
      var inner = context
      inner.shift += Frames(shift: shift)
      inner.ownShift += shift
      (inner.transform, inner.inherited) = (decorated.transform, decorated.inherited)
      return try self.present(view, motion, within: decorations.dropLast(), inner)
    }
  }

  private func decorate(
    _ rect: Rect, with modifiers: [ElementTemplate], in scope: Scope, _ context: Context,
    content: @escaping (_ shift: Point, Context) throws -> RenderNode
  ) throws -> RenderNode {
    let build = BuildContext(setting: setting, scope: scope.decorating)
    let placed = try PlacedView(
      TreeBuilder(evaluation).decoration(modifiers, around: rect.size, in: build), in: rect,
      surroundings: PlacedView.Surroundings(scale: setting.canvas.scale, isSteady: false))
    var inner = context
    inner.shift = .zero
    inner.placeholder = { origin, decorated in
      let shift = origin - rect.origin
      return try content(shift.length < 1e-9 ? .zero : shift, decorated)
    }
    return try present(placed, inner)
  }
}
