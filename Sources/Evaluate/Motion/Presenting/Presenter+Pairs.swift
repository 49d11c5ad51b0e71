import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// A child that is playing a `PairTransition`, as the old picture or the new one.
struct PairHalf {
  /// Among its siblings, in paint order.
  fileprivate let place: Int
  fileprivate let rect: Rect
  fileprivate let template: ElementTemplate
  fileprivate let decoration: Presenter.Decoration
}

extension Presenter {
  /// A slide that is still arriving as it leaves is in two pairs.
  func pairHalves(of view: PlacedView, at place: Int, isLeaving: Bool, _ context: Context) -> [PairHalf] {
    let motion = motion(of: view)
    guard motion?.transition != nil || view.subview.traits.values.plays != nil else { return [] }
    return decorations(of: view, motion, isLeaving: isLeaving).compactMap { decoration in
      decoration.part.pair.map {
        PairHalf(place: place, rect: shownRects(of: view, motion, context).drawn, template: $0, decoration: decoration)
      }
    }
  }

  /// Each new picture takes in the nearest old one. A half without a partner gets a clear picture for it.
  func joining(_ halves: [PairHalf], of siblings: [RenderNode], _ context: Context) throws -> [RenderNode] {
    var nodes = siblings
    var olds = halves.filter { !$0.decoration.isInserting }
    for new in halves where new.decoration.isInserting {
      let nearest = olds.indices.filter { olds[$0].place != new.place }.min {
        abs(olds[$0].place - new.place) < abs(olds[$1].place - new.place)
      }
      let old = nearest.map { olds.remove(at: $0) }
      nodes[new.place] = try draw(
        new, from: old.map { nodes[$0.place] } ?? .empty, to: nodes[new.place], in: new.rect.union(old?.rect ?? .zero),
        context)
      if let old { nodes[old.place] = .empty }
    }
    for old in olds { nodes[old.place] = try draw(old, from: nodes[old.place], to: .empty, in: old.rect, context) }
    return nodes
  }

  private func draw(_ half: PairHalf, from old: RenderNode, to new: RenderNode, in rect: Rect, _ context: Context)
    throws -> RenderNode
  {
    guard let transition = half.template.entry.element as? any PairTransition else {
      preconditionFailure("`\(half.template.entry.declaration.name)` is registered as a transition but is none")
    }
    evaluation.geometry = Geometry(
      size: rect.size, frame: context.transform.bounds(of: rect), viewport: context.viewport)
    let values = try half.template.arguments.map { try $0.value(in: half.decoration.scope, evaluation) }
    try requireWholeLayer(rect, by: half.template, context)
    let away = half.decoration.progress.clamped(to: 0...1)
    return try transition.draw(
      Arguments(half.template.parameters, values: values), from: old, to: new,
      progress: half.decoration.isInserting ? 1 - away : away,
      in: rect, sceneContext)
  }
}
