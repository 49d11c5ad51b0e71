import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

// The arguments of a node at one moment: those that are read after layout, and what is in flight.
extension Resolver {
  /// `nil` if one of them reads a view that is absent.
  func arguments(of view: PlacedView, _ motion: ViewMotion?, rects: LayoutRects, _ context: Context) throws
    -> Arguments?
  {
    let use = view.use
    var arguments = use.arguments
    if let template = use.template, !use.lateArguments.isEmpty, route == nil || use.behavior.movesContent {
      evaluation.geometry = context.surroundings.geometry(of: rects.exact)
      for index in use.lateArguments {
        let term = template.arguments[index]
        guard term.dependencies.contains(.anchors) else {
          arguments.values[index] = try schedule.blendedValue(of: term, in: use.scope, evaluation)
          continue
        }
        guard let value = try value(ofAnchored: term, of: view, motion, rect: rects.drawn, context) else { return nil }
        arguments.values[index] = value
      }
    }
    guard let motion else { return arguments }
    for (index, residual) in motion.arguments {
      arguments.values[index] = arguments.values[index].shifted(by: residual.value(at: evaluation.time))
      guard arguments.values[index].isFinite else { throw overflow(of: "animation", in: view) }
    }
    return arguments
  }

  /// A scope in which changes of state are blended, each at the pace that applied to this view.
  func blending(_ scope: Scope, _ motion: ViewMotion?) -> Scope {
    let overrides = (motion?.overrides ?? []).filter { evaluation.time < $0.end }
    return scope.blending(overrides: Dictionary(overrides.map { ($0.event, $0.animation) }) { $1 })
  }

  /// The old target and the new may both be moving, so a change is blended from the two as they are now.
  private func value(ofAnchored term: Term, of view: PlacedView, _ motion: ViewMotion?, rect: Rect, _ context: Context)
    throws -> Value?
  {
    guard !readers.contains(view.node.id) else {
      if case .camera = view.use.role { return Value.none }
      throw Diagnostic.circularAnchor
    }
    guard readers.count < Limit.viewDepth.most else {
      throw Limit.viewDepth.passed(
        by: "this chain of views that follow each other", hint: "write each after the one that it follows",
        at: term.span)
    }
    let outer = evaluation.anchors
    readers.insert(view.node.id)
    evaluation.anchors = context.space.map {
      AnchorReader(resolver: self, view: view, ownRect: rect, space: $0, context: context)
    }
    defer {
      evaluation.anchors = outer
      readers.remove(view.node.id)
    }
    do {
      return try schedule.blendedValue(
        of: term, in: blending(view.use.scope, motion), evaluation, mix: view.use.behavior.mix)
    } catch is AbsentAnchor {
      return nil
    }
  }

  /// Resolves nothing but the way to a tagged view. Returns `nil` if a view on the way is absent.
  func follow(_ way: AnchorRoute, from space: AnchorSpace) throws -> AnchorSpace.Location? {
    let outer = (route, evaluation.geometry)
    defer { (route, evaluation.geometry) = outer }
    route = way
    _ = try resolveChildren(of: space.view, motion(of: space.view), origin: space.origin, space.context)
    return way.location
  }
}
