import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

// A transition is a list of modifiers that are built around the view anew in each frame, with `progress` bound.
extension Resolver {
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

  /// Puts modifiers around a `Placeholder` that stands for a piece of a leaf, such as a glyph.
  package func decorate(
    _ rect: Rect, with modifiers: [ElementTemplate], in scope: Scope, surroundings: ResolvedView.Surroundings
  ) throws -> ResolvedView {
    try decorate(rect, with: modifiers, in: scope, Context(surroundings: surroundings), content: nil)
  }

  /// The parts of its transitions that apply to a view now, innermost first.
  func decorations(of view: PlacedView, _ motion: ViewMotion?, isLeaving: Bool) -> [Decoration] {
    let traits = view.subview.traits.values
    if let plays = traits.plays {
      guard playsTransitions else { return [] }
      return plays.compactMap { play in
        let time = evaluation.time(changingDuring: play.start...play.start + play.animation.duration())
        guard time >= play.start - 1e-9 else { return nil }
        let share = play.animation.progress(at: time.since(play.start))
        return Decoration(
          play.part, in: play.item?.bound(in: view.use.scope) ?? view.use.scope,
          progress: play.isInserting ? 1 - share : share,
          isInserting: play.isInserting)
      }
    }
    let own = motion?.transition.flatMap { ($0.target == 1) == isLeaving ? $0 : nil }
    let running = [motion?.arrival, own].compactMap { $0 }.filter { $0.end > evaluation.time + 1e-9 }
    guard running.isEmpty || !playsTransitions else {
      return running.flatMap { transition in
        transition.parts.compactMap { part, residual in
          Decoration(
            part, in: transition.scope.firingTriggers(upTo: view.use.scope.eventCount),
            progress: transition.target + (residual.value(at: evaluation.time).first ?? 0),
            isInserting: transition.isInserting)
        }
      }
    }
    guard let resting = traits.transition else { return [] }
    return resting.transition.insertion.compactMap { Decoration($0, in: resting.scope, progress: 0, isInserting: true) }
  }

  func resolve(
    _ view: PlacedView, _ motion: ViewMotion?, within decorations: ArraySlice<Decoration>, _ context: Context
  )
    throws -> ResolvedView
  {
    guard let outermost = decorations.last else { return try resolve(view, context) }
    let rect = shownRects(of: view, motion, context).drawn
    return try decorate(rect, with: outermost.part.modifiers, in: outermost.scope, context) { origin, decorated in
      let shift = Placeholder.shift(from: rect.origin, to: origin)
      var inner = context
      inner.mayCull = false
      inner.surroundings.shift += LayoutRects(shift: shift)
      inner.surroundings.ownShift += shift
      inner.surroundings.toCanvas = decorated.surroundings.toCanvas
      inner.space = decorated.space
      inner.surroundings.inherited = decorated.surroundings.inherited
      return try self.resolve(view, motion, within: decorations.dropLast(), inner)
    }
  }

  private func decorate(
    _ rect: Rect, with modifiers: [ElementTemplate], in scope: Scope, _ context: Context,
    content: ((_ origin: Point, Context) throws -> ResolvedView)?
  ) throws -> ResolvedView {
    let build = BuildContext(sceneContext: sceneContext, scope: scope.decorating)
    let placed = try TreeBuilder(evaluation).layOut {
      try PlacedView(
        $0.decoration(modifiers, around: rect.size, in: build), in: rect,
        surroundings: PlacedView.Surroundings(scale: sceneContext.canvas.scale, isSteady: false))
    }
    var inner = context
    inner.surroundings.shift = .zero
    inner.surroundings.isDecoration = true
    inner.mayCull = false
    inner.placeholder = content
    return try resolve(placed, inner)
  }
}
